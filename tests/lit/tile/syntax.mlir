// A whole kernel, with every kind of operation, prints and reads back unchanged.
// RUN: attngen emit op=prefill heads=2 head_dim=128 kv_dtype=e4m3 window=9 --format tile > %t.prefill
// RUN: attngen-opt %t.prefill | FileCheck %s
// RUN: attngen-opt %t.prefill > %t.again && attngen-opt %t.again | diff - %t.again
// RUN: attngen emit op=decode heads=2 head_dim=24 --format tile > %t.decode
// RUN: attngen-opt %t.decode > %t.again && attngen-opt %t.again | diff - %t.again

// CHECK: = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
// CHECK: tile.copy %{{.*}} stride %{{.*}} if %{{.*}} columns 128 to %{{.*}} !tile.shared<32x128xbf16>
// CHECK: tile.mma %{{.*}}, %{{.*}} transposed into
