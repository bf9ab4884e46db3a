// A whole kernel, with every kind of operation, prints and reads back unchanged.
// RUN: attngen emit op=prefill heads=2 head_dim=128 kv_dtype=e4m3 window=9 --target sm_89 --format tile > %t.prefill
// RUN: attngen-opt %t.prefill | FileCheck %s
// RUN: attngen-opt %t.prefill > %t.again && attngen-opt %t.again | diff - %t.again
// RUN: attngen emit op=decode heads=2 head_dim=24 --format tile > %t.decode
// RUN: attngen-opt %t.decode > %t.again && attngen-opt %t.again | diff - %t.again
// RUN: attngen emit op=prefill heads=2 head_dim=64 --target sm_90a --format tile > %t.groups
// RUN: attngen-opt %t.groups > %t.again && attngen-opt %t.again | diff - %t.again
// RUN: attngen emit op=prefill heads=2 head_dim=64 q_dtype=e4m3 kv_dtype=e4m3 --target sm_90a --format tile > %t.fp8
// RUN: attngen-opt %t.fp8 > %t.again && attngen-opt %t.again | diff - %t.again
// RUN: attngen emit op=decode heads=2 head_dim=64 --target gfx942 --format tile > %t.amd
// RUN: attngen-opt %t.amd > %t.again && attngen-opt %t.again | diff - %t.again
// RUN: attngen emit op=append heads=2 head_dim=64 kv_dtype=e4m3 --format tile > %t.append
// RUN: attngen-opt %t.append > %t.again && attngen-opt %t.again | diff - %t.again

// CHECK: = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
// CHECK: tile.copy %{{.*}} stride %{{.*}} if %{{.*}} columns 128 to %{{.*}} !tile.shared<32x128xbf16>
// CHECK: tile.mma %{{.*}}, %{{.*}} transposed into
