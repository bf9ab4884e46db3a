/* attngen for C, and for any language that can call C. Specs are text and tensors are named, so
 * these functions stay as they are when keys and tensors are added. All are thread-safe. */
#ifndef ATTNGEN_C_API_H
#define ATTNGEN_C_API_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(modernize-use-using) */

typedef enum attngen_status {
  ATTNGEN_OK = 0,
  ATTNGEN_ERROR = 1,
  ATTNGEN_INVALID_ARGUMENT = 2,
  ATTNGEN_DRIVER_ERROR = 3,
  ATTNGEN_CACHE_MISS = 4
} attngen_status;

/* Flags of attngen_get_kernel. With neither device, ATTNGEN_DEVICE decides. */
enum { ATTNGEN_FLAG_STRICT = 1, ATTNGEN_FLAG_GPU = 2, ATTNGEN_FLAG_SIMULATOR = 4 };

typedef struct attngen_kernel attngen_kernel;

enum { ATTNGEN_EMPTY = -1 };

/* What the host knows of a batch. A field that the kernel's op has no use for must be 0. */
typedef struct attngen_sizes {
  int32_t requests;
  int32_t tokens;
  int32_t max_q_len;      /* 0 is no bound. */
  int32_t max_kv_len;     /* 0 is no bound. */
  int32_t parts;          /* op=merge */
  int32_t capacity;       /* The slots of each request in a dense cache or a ring. */
  int32_t slot_bytes;     /* Of an entry of "slots": 4 or 8. */
  int32_t kv_index_width; /* Of a "kv_index" that has no starts. */
  int32_t extra_kv_index_width;
  /* Optional sizes, as in C++. 0 is unknown, and ATTNGEN_EMPTY is a size of 0. */
  int32_t page_table_width;
  int32_t pool_size;
  int32_t extra_pool_size;
  int32_t kv_index_entries;
  int32_t extra_kv_index_entries;
  int32_t reserved[2]; /* Zeros: room for the fields of later versions. */
} attngen_sizes;

/* The types of the inputs that a mask or score expression names. */
enum { ATTNGEN_TYPE_INT32 = 1, ATTNGEN_TYPE_FLOAT32 = 2, ATTNGEN_TYPE_UINT8 = 3 };

typedef struct attngen_tensor {
  const char* name;     /* "q", "page_table", "out", ... */
  const void* data;     /* A device address. Outputs are written through it. */
  int32_t stride_count; /* 0 if contiguous, else as many as Strides has in C++. */
  int64_t stride_bytes[3];
  /* The rest is for an expression's inputs, and zeros for the op's own tensors. But those may have
   * a shape, which "logits", a "q_scale" for each KV head and an indexed pool in pages need. */
  int32_t type;
  int32_t axis_count; /* 0 for a scalar, which has a value and no data. */
  int64_t shape[4];
  double value;
} attngen_tensor;

/* What attngen_make_plan gives. Only `data`, its buffer, has a meaning for the caller. */
typedef struct attngen_plan {
  const void* data;
  uint64_t opaque[4];
} attngen_plan;

typedef void (*attngen_warning_handler)(const char* message, void* user_data);

/* NOLINTEND(modernize-use-using) */

const char* attngen_version(void);

/* The message of this thread's last failure. Valid until its next one. */
const char* attngen_last_error(void);

/* NULL restores the default, which writes to standard error. */
attngen_status attngen_set_warning_handler(attngen_warning_handler handler, void* user_data);

/* Caches the specs' kernels for a target such as "h100", in parallel and with no GPU. */
attngen_status attngen_precompile(const char* const* specs, size_t spec_count, const char* target);

/* Loads the kernel into the thread's current context. On failure `*kernel` is NULL. */
attngen_status attngen_get_kernel(const char* spec, unsigned flags, attngen_kernel** kernel);

/* Launches that are pending or captured stay valid. Accepts NULL. */
void attngen_release_kernel(attngen_kernel* kernel);

attngen_status attngen_workspace_bytes(const attngen_kernel* kernel, const attngen_sizes* sizes,
                                       size_t* bytes);

/* Checks the arguments and enqueues. Unless ATTNGEN_CHECK=1, it never allocates, synchronises or
 * reads device memory. */
attngen_status attngen_launch(const attngen_kernel* kernel, const attngen_sizes* sizes,
                              const attngen_tensor* tensors, size_t tensor_count, void* workspace,
                              size_t workspace_bytes, void* stream);

attngen_status attngen_plan_bytes(const attngen_kernel* kernel, const attngen_sizes* sizes,
                                  size_t* bytes);

/* Enqueues the kernel that deals out a step's work, for all layers of one shape. `sizes` are those
 * of the launches, and `tensors` the lengths and starts among theirs, and any inputs of
 * expressions. */
attngen_status attngen_make_plan(const attngen_kernel* kernel, const attngen_sizes* sizes,
                                 const attngen_tensor* tensors, size_t tensor_count, void* buffer,
                                 size_t buffer_bytes, void* stream, attngen_plan* plan);

/* attngen_launch, with a plan in place of the one that it would make. */
attngen_status attngen_launch_planned(const attngen_kernel* kernel, const attngen_plan* plan,
                                      const attngen_sizes* sizes, const attngen_tensor* tensors,
                                      size_t tensor_count, void* workspace, size_t workspace_bytes,
                                      void* stream);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
