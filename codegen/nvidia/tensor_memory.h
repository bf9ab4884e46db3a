// Blackwell's tcgen05 instructions. GroupInstructions says what they do.
#pragma once

#include "codegen/threads/groups.h"

namespace attngen::codegen::nvidia::tmem {

void allocate(Builder& b, mlir::Value address_slot);
void free(Builder& b, mlir::Value address);
Words load(Builder& b, mlir::Value address, int rows, int words);
void store(Builder& b, mlir::Value address, int rows, const Words& words);
void issue(Builder& b, const IssuedProduct& product);
void commit(Builder& b, mlir::Value signal);
/// Before an arrival, and after a wait.
void release(Builder& b, tile::After after);
void acquire(Builder& b);

}  // namespace attngen::codegen::nvidia::tmem
