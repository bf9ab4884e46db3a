// RUN: attngen-opt %s --split-input-file --verify-diagnostics --tile-to-threads=target=sm_80 | FileCheck %s

#a = #tile.layout<registers = [c1, r8, c8], lanes = [c2, c4, r1, r2, r4]>
#b = #tile.layout<registers = [c1, c8], lanes = [c2, c4, r1, r2, r4]>
#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
#rows = #tile.layout<registers = [r8], lanes = [copy, copy, r1, r2, r4]>

// 16 x 16 x 16 is two instructions, and each factor one ldmatrix. A row lies in 4 lanes, so each of
// a lane's two rows takes 2 shuffles.
// CHECK-LABEL: llvm.func @product
// CHECK-SAME: nvvm.kernel, nvvm.maxntid = array<i32: 64>
// CHECK-COUNT-2: nvvm.ldmatrix {{.*}} #nvvm.mma_layout<row>, num = 4
// CHECK-COUNT-2: nvvm.mma.sync
// CHECK-NOT: nvvm.mma.sync
// CHECK-COUNT-4: nvvm.shfl.sync bfly
// CHECK-NOT: nvvm.shfl.sync
func.func @product(%offset: i32, %row: i32) attributes {tile.warps = 2 : i32} {
  %zeros = arith.constant dense<0.0> : tensor<16x16xf32, #c>
  %buffer = tile.view %offset : !tile.shared<16x64xbf16>
  %q = tile.load_shared %buffer[%row, 0] : !tile.shared<16x64xbf16> -> tensor<16x16xbf16, #a>
  %k = tile.load_shared %buffer[%row, 16] : !tile.shared<16x64xbf16> -> tensor<16x16xbf16, #b>
  %s = tile.mma %q, %k transposed into %zeros
      : tensor<16x16xbf16, #a>, tensor<16x16xbf16, #b> -> tensor<16x16xf32, #c>
  %m = tile.reduce max %s : tensor<16x16xf32, #c> -> tensor<16x1xf32, #rows>
  return
}

// -----

#mask = #tile.layout<registers = [], lanes = [copy, copy, copy, r1, r2]>

// 8 rows of 256 bytes are 4 copies of 16 bytes a lane. A hidden row's source size is 0.
// CHECK-LABEL: llvm.func @copy
// CHECK: %[[SIZE:.*]] = arith.select %{{.*}}, %c16_i32, %c0_i32
// CHECK-NEXT: nvvm.cp.async.shared.global {{.*}}, 16, cache = cg, %[[SIZE]]
// CHECK-COUNT-3: nvvm.cp.async.shared.global
// CHECK-NEXT: nvvm.cp.async.commit.group
// CHECK-NEXT: nvvm.cp.async.wait.group 1
func.func @copy(%at: i64, %stride: i64, %zero: i32, %valid: i1) attributes {tile.warps = 1 : i32} {
  %mask = tile.broadcast %valid : i1 -> tensor<8x1xi1, #mask>
  %buffer = tile.view %zero : !tile.shared<8x128xf16>
  tile.copy %at stride %stride if %mask columns 128 to %buffer[%zero]
      : i64, tensor<8x1xi1, #mask>, !tile.shared<8x128xf16>
  tile.commit
  tile.wait pending 1
  return
}

// -----

#a = #tile.layout<registers = [c1, r8, c8], lanes = [c2, c4, r1, r2, r4]>
#renumbered = #tile.layout<registers = [c1, c2], lanes = [c4, c8, r1, r2, r4]>
#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>

// The factors must agree on the order of the axis that they share.
func.func @disagree(%offset: i32) attributes {tile.warps = 1 : i32} {
  %zeros = arith.constant dense<0.0> : tensor<16x8xf32, #c>
  %q = tile.unpark %offset : tensor<16x16xf16, #a>
  %k = tile.unpark %offset : tensor<8x16xf16, #renumbered>
  // expected-error @+1 {{do not match the target's matrix instruction}}
  %s = tile.mma %q, %k transposed into %zeros
      : tensor<16x16xf16, #a>, tensor<8x16xf16, #renumbered> -> tensor<16x8xf32, #c>
  return
}

// -----

#bytes = #tile.layout<registers = [c1, c2], lanes = [c4, c8, r1, r2, r4]>

// sm_80 has no FP8 conversion. That is refused here, since LLVM would abort.
func.func @exact_widening(%offset: i32) attributes {tile.warps = 1 : i32} {
  %k = tile.unpark %offset : tensor<8x16xf8E4M3FN, #bytes>
  // expected-error @+1 {{that the target does not widen by}}
  %wide = tile.convert %k : tensor<8x16xf8E4M3FN, #bytes> -> tensor<8x16xf16, #bytes>
  return
}
