/* What a simulated driver offers beyond the vendor's API. Look these up with dlsym: a real driver
 * lacks them, which is also how a program can tell the two apart. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The message of the last failure on the calling thread, or "" if there was none. A kernel fault
 * names its kind, the kernel, the source line, the block and the thread. The text stays valid until
 * the thread's next call into the simulator. */
const char* attngenSimLastError(void);

/* Lets kernels of the current context use these bytes of the host's in place, and gives their
 * device address, or null on failure. Mappings may overlap. cuMemFree or hipFree ends one. */
void* attngenSimMapHostMemory(void* host, size_t bytes);

/* Forgets every launch counted so far. */
void attngenSimResetCounters(void);

/* The counts of each successful launch since the last reset, oldest first, as JSON. The text stays
 * valid until the calling thread calls this again. These are counts of work, never times.
 *
 *   {"dropped_launches": 0,           the oldest go once 1024 launches or 2^20 blocks are held
 *    "launches": [{
 *      "kernel": "decode",
 *      "grid": [132, 1, 1], "block": [128, 1, 1], "shared_bytes": 65536,
 *      "warp_instructions": 9000,     one for each instruction that a warp issues
 *      "matrix_flops": 4096,          2 * m * n * k for each matrix instruction
 *      "global_read_bytes": 512,      what the threads asked for, over all allocations
 *      "global_written_bytes": 256,
 *      "dram_read_bytes": 128,        what missed in the model of L2 below; null beyond 2^25 lines
 *      "allocations": [{              only those that the launch touched, by rising address
 *        "base": 139637976727552,     as the allocating call returned it
 *        "size_bytes": 4096,
 *        "read_bytes": 512,           summed over threads, so a broadcast counts 32 times
 *        "read_sectors": 16,          distinct 32-byte sectors of each warp instruction, summed
 *        "written_bytes": 0,
 *        "written_sectors": 0,
 *        "loads_before_first_read": 3}],  see below
 *      "bank_conflicts": 0,           shared-memory wavefronts beyond the fewest possible
 *      "inner_loop_bank_conflicts": 0,  those in a loop that holds a matrix instruction and no
 *                                       smaller loop that holds one
 *      "inner_loop_drains": 0,        each s_waitcnt in such a loop that ends the last vector load
 *                                     in flight; always 0 for PTX
 *      "blocks_per_sm": 3,            the occupancy that the placement below uses
 *      "blocks": [{"warp_instructions": 68, "matrix_flops": 0, "global_read_bytes": 4}],
 *      "sms":    [{"warp_instructions": 68, "matrix_flops": 0, "global_read_bytes": 4,
 *                  "blocks": 1}]}]}
 *
 * "blocks" is in launch order (x fastest), and is empty for a grid of more than 2^20 blocks. "sms"
 * has one entry for each SM of the chip, idle ones too. Placement is a model: the first wave is
 * dealt round-robin over the SMs until each holds "blocks_per_sm" blocks; each later block takes
 * the slot that frees first, where a block holds its slot for as long as its instruction count.
 * Occupancy follows from threads, shared memory and registers. PTX allocates none, so there they
 * are the most values that are live at once, or with setmaxnreg what the directives say.
 *
 * "loads_before_first_read" are the round trips to global memory that a block waits for, one after
 * another, before it first reads the allocation: the most of any block, or for PTX of four.
 *
 * The L2 starts each launch empty. It holds lines of four sectors, which reads and writes fill, and
 * drops the line used longest ago. Blocks take part as that placement runs them, all at one speed.
 * On AMD, block i uses the L2 of die i % 8, and the Infinity Cache behind them is left out. */
const char* attngenSimCounters(void);

#ifdef __cplusplus
}
#endif
