// RUN: attngen-opt %s --split-input-file --verify-diagnostics

func.func @too_few_warps() attributes {tile.warps = 12 : i32} {
  // expected-error @below {{must give all of its kernel's warps}}
  tile.roles warps [4, 4] registers [200, 56] {^bb0:}, {^bb0:}
  return
}

// -----

func.func @barrier_in_a_role() attributes {tile.warps = 8 : i32} {
  tile.roles warps [4, 4] registers [200, 56] {
    // expected-error @below {{waits for the whole block, but is in one role}}
    tile.barrier block
  }, {^bb0:}
  return
}

// -----

!keys = !tile.channel<shared, stages = 2, fillers = 8, freers = 4>
func.func @never_full(%zero: i32) attributes {tile.warps = 8 : i32} {
  %keys = tile.channel %zero : !keys
  tile.roles warps [4, 4] registers [200, 56] {
    // expected-error @below {{waits for 8 warps, but the roles that arrive have 4}}
    tile.await %keys[%zero] full : !keys
  }, {
    tile.arrive %keys[%zero] full after copies : !keys
  }
  return
}

// -----

!scores = !tile.channel<tensor, stages = 1, fillers = 1, freers = 4>
func.func @copies_to_tensor_memory(%scores: !scores, %use: i32) {
  // expected-error @below {{cannot reach tensor memory}}
  tile.arrive %scores[%use] full after copies : !scores
  return
}

// -----

func.func @too_shallow(%q: !tile.shared<128x64xf16>, %sums: !tile.tmem<128x128xf32>, %row: i32, %keeps: i1) {
  // expected-error @below {{a depth of whole 32 bytes}}
  tile.issue_mma %q[%row], %q transposed depth 128 into %sums keeps %keeps
      : !tile.shared<128x64xf16>, !tile.shared<128x64xf16> -> !tile.tmem<128x128xf32>
  return
}
