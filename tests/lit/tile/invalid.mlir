// RUN: attngen-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{a step repeats}}
#twice = #tile.layout<registers = [c1], lanes = [c1]>

// -----

// expected-error @+1 {{each a multiple of 64 bytes}}
func.func private @f(!tile.shared<8x24xf16>)

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%o: i32) {
  // expected-error @+1 {{is a multiple of its #tile.layout}}
  %x = tile.unpark %o : tensor<16x12xf32, #c>
  return
}

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%x: tensor<16x8xf32, #c>) {
  // expected-error @+1 {{the result must be}}
  %y = tile.reduce max %x : tensor<16x8xf32, #c> -> tensor<16x8xf32, #c>
  return
}

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%x: tensor<16x8xf32, #c>) {
  // expected-error @+1 {{must be a scalar, a row or a column}}
  %y = tile.broadcast %x : tensor<16x8xf32, #c> -> tensor<16x16xf32, #c>
  return
}

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%x: tensor<16x16xf32, #c>) {
  // expected-error @+1 {{must take whole atoms}}
  %y = tile.slice %x at 4 : tensor<16x16xf32, #c> -> tensor<16x8xf32, #c>
  return
}

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
#t = #tile.layout<registers = [r1, r8], lanes = [r2, r4, c1, c2, c4]>
func.func @f(%x: tensor<16x8xf32, #c>) {
  // expected-error @+1 {{each element in its lane}}
  %y = tile.convert %x : tensor<16x8xf32, #c> -> tensor<16x8xf16, #t>
  return
}

// -----

#a = #tile.layout<registers = [c1, r8, c8], lanes = [c2, c4, r1, r2, r4]>
#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%a: tensor<16x16xf16, #a>, %c: tensor<16x8xf32, #c>) {
  // expected-error @+1 {{do not form a matrix product}}
  %y = tile.mma %a, %a into %c : tensor<16x16xf16, #a>, tensor<16x16xf16, #a> -> tensor<16x8xf32, #c>
  return
}

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%address: i64) {
  // expected-error @+1 {{needs one address per row}}
  %y = tile.load %address : i64 -> tensor<16x8xf32, #c>
  return
}

// -----

#c = #tile.layout<registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]>
func.func @f(%buffer: !tile.shared<16x16xf32>, %row: i32) {
  // expected-error @+1 {{reaches outside the buffer}}
  %y = tile.load_shared %buffer[%row, 16] : !tile.shared<16x16xf32> -> tensor<16x8xf32, #c>
  return
}

// -----

#m = #tile.layout<registers = [], lanes = [copy, copy, r1, r2, r4]>
func.func @f(%at: i64, %mask: tensor<8x1xi1, #m>, %to: !tile.shared<8x64xf16>, %row: i32) {
  // expected-error @+1 {{must lie in 8 neighbouring lanes}}
  tile.copy %at stride %at if %mask columns 64 to %to[%row] : i64, tensor<8x1xi1, #m>, !tile.shared<8x64xf16>
  return
}
