; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 4096
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 5
	.text
	.globl	reductions
	.p2align	8
	.type	reductions,@function
reductions:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx4 s[4:7], s[0:1], 0x8
	s_load_dwordx2 s[8:9], s[0:1], 0x18
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	s_mov_b64 s[0:1], s[2:3]
	s_and_b32 s1, s1, 0xffff
	s_mov_b32 s3, 0x27000
	s_mov_b32 s2, 0x7ffffffe
	v_lshlrev_b32_e32 v1, 3, v0
	buffer_load_dwordx2 v[2:3], v1, s[0:3], 0 offen
	v_lshlrev_b32_e32 v4, 1, v0
	v_and_b32_e32 v7, 30, v4
	v_and_b32_e32 v11, 63, v0
	v_lshrrev_b32_e32 v12, 6, v0
	v_lshl_add_u32 v8, v7, 5, 0
	v_cmp_gt_u32_e32 vcc, 16, v11
	v_lshl_add_u32 v15, v12, 2, v8
	s_waitcnt vmcnt(0)
	v_mov_b32_e32 v4, v2
	v_mov_b32_e32 v5, v2
	v_mov_b32_e32 v9, v3
	v_mov_b32_e32 v10, v3
	v_permlane32_swap_b32_e32 v4, v5
	s_nop 0
	v_permlane32_swap_b32_e32 v9, v10
	v_add_u32_e32 v6, v4, v5
	v_add_u32_e32 v4, v9, v10
	v_mov_b32_e32 v9, v6
	v_mov_b32_e32 v5, v4
	s_nop 0
	v_permlane16_swap_b32_e32 v6, v9
	v_permlane16_swap_b32_e32 v4, v5
	s_and_saveexec_b64 s[0:1], vcc
	v_add_u32_e32 v6, v6, v9
	ds_write_b32 v15, v6
	s_or_b64 exec, exec, s[0:1]
	v_or_b32_e32 v17, 1, v7
	v_lshl_add_u32 v9, v17, 5, 0
	v_lshl_add_u32 v16, v12, 2, v9
	s_and_saveexec_b64 s[0:1], vcc
	v_add_u32_e32 v4, v4, v5
	ds_write_b32 v16, v4
	s_or_b64 exec, exec, s[0:1]
	s_movk_i32 s0, 0x100
	v_cmp_gt_u32_e64 s[0:1], s0, v0
	v_lshl_add_u32 v10, v0, 2, 0
	v_mov_b32_e32 v4, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], s[0:1]
	ds_read_b32 v4, v10
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v5, v4
	v_and_b32_e32 v6, 7, v0
	v_cmp_eq_u32_e64 s[2:3], 0, v6
	v_mov_b32_dpp v5, v5 row_shr:4 row_mask:0xf bank_mask:0xa
	s_and_b64 s[8:9], s[0:1], s[2:3]
	s_nop 0
	v_mov_b32_dpp v5, v4 row_shl:4 row_mask:0xf bank_mask:0x5
	v_add_u32_e32 v4, v5, v4
	v_mov_b32_e32 v5, v4
	s_nop 1
	v_mov_b32_dpp v5, v5 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_add_u32_e32 v4, v4, v5
	v_mov_b32_e32 v5, v4
	s_nop 1
	v_mov_b32_dpp v5, v5 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_and_saveexec_b64 s[6:7], s[8:9]
	v_add_u32_e32 v4, v4, v5
	ds_write_b32 v10, v4
	s_or_b64 exec, exec, s[6:7]
	v_cvt_f32_i32_e32 v6, v2
	v_cvt_f32_i32_e32 v13, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_add_f32_e32 v6, v6, v13
	v_mov_b32_e32 v13, v6
	ds_read_b32 v4, v8
	ds_read_b32 v5, v9
	v_mov_b32_dpp v13, v13 row_shr:8 row_mask:0xf bank_mask:0xc
	v_cmp_eq_u32_e64 s[6:7], 0, v11
	s_waitcnt lgkmcnt(0)
	v_mov_b32_dpp v13, v6 row_shl:8 row_mask:0xf bank_mask:0x3
	v_add_f32_e32 v6, v6, v13
	v_mov_b32_e32 v13, v6
	s_barrier
	s_nop 0
	v_mov_b32_dpp v13, v13 row_shr:4 row_mask:0xf bank_mask:0xa
	s_nop 1
	v_mov_b32_dpp v13, v6 row_shl:4 row_mask:0xf bank_mask:0x5
	v_add_f32_e32 v6, v6, v13
	v_mov_b32_e32 v13, v6
	s_nop 1
	v_mov_b32_dpp v13, v13 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_add_f32_e32 v13, v6, v13
	v_max_i32_e32 v6, v2, v3
	v_mov_b32_e32 v14, v13
	s_nop 0
	v_max_i32_dpp v6, v6, v6 row_shr:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_mov_b32_dpp v14, v14 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_nop 0
	v_max_i32_dpp v6, v6, v6 row_shr:4 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_nop 1
	v_max_i32_dpp v6, v6, v6 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_nop 1
	v_max_i32_dpp v6, v6, v6 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_mov_b32_e32 v18, v6
	s_nop 1
	v_mov_b32_dpp v18, v18 row_bcast:15 row_mask:0xa bank_mask:0xf bound_ctrl:1
	v_max_i32_e32 v6, v6, v18
	s_nop 1
	v_max_i32_dpp v6, v6, v6 row_bcast:31 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_nop 0
	v_readlane_b32 s12, v6, 63
	s_and_saveexec_b64 s[10:11], s[6:7]
	v_lshl_add_u32 v6, v12, 2, 0
	v_mov_b32_e32 v18, s12
	ds_write_b32 v6, v18
	s_or_b64 exec, exec, s[10:11]
	v_cmp_gt_u32_e64 s[6:7], 8, v0
	v_mov_b32_e32 v6, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[10:11], s[6:7]
	ds_read_b32 v6, v10
	s_or_b64 exec, exec, s[10:11]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v18, v6
	s_and_b64 s[6:7], s[6:7], s[2:3]
	s_nop 0
	v_mov_b32_dpp v18, v18 row_shr:4 row_mask:0xf bank_mask:0xa
	s_nop 1
	v_mov_b32_dpp v18, v6 row_shl:4 row_mask:0xf bank_mask:0x5
	v_max_i32_e32 v6, v6, v18
	v_mov_b32_e32 v18, v6
	s_nop 1
	v_mov_b32_dpp v18, v18 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_max_i32_e32 v6, v6, v18
	v_mov_b32_e32 v18, v6
	s_nop 1
	v_mov_b32_dpp v18, v18 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_and_saveexec_b64 s[2:3], s[6:7]
	v_max_i32_e32 v6, v6, v18
	ds_write_b32 v10, v6
	s_or_b64 exec, exec, s[2:3]
	v_cmp_gt_i32_e64 s[2:3], v2, v3
	v_min_i32_e32 v19, v2, v3
	v_mov_b32_e32 v20, v19
	v_cndmask_b32_e64 v17, v7, v17, s[2:3]
	v_mov_b32_e32 v21, v17
	v_mov_b32_dpp v20, v20 row_shr:8 row_mask:0xf bank_mask:0xc
	v_mov_b32_e32 v18, 0
	v_mov_b32_dpp v21, v21 row_shr:8 row_mask:0xf bank_mask:0xc
	v_mov_b32_dpp v20, v19 row_shl:8 row_mask:0xf bank_mask:0x3
	v_cmp_eq_u32_e64 s[2:3], v19, v20
	v_mov_b32_dpp v21, v17 row_shl:8 row_mask:0xf bank_mask:0x3
	v_cmp_lt_i32_e64 s[6:7], v17, v21
	s_and_b64 s[6:7], s[2:3], s[6:7]
	v_cmp_lt_i32_e64 s[2:3], v19, v20
	s_or_b64 s[2:3], s[2:3], s[6:7]
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v19, v20, v19, s[2:3]
	v_cndmask_b32_e64 v17, v21, v17, s[2:3]
	v_mov_b32_e32 v20, v19
	v_mov_b32_e32 v21, v17
	s_barrier
	v_mov_b32_dpp v20, v20 row_shr:4 row_mask:0xf bank_mask:0xa
	v_mov_b32_dpp v21, v21 row_shr:4 row_mask:0xf bank_mask:0xa
	s_nop 0
	v_mov_b32_dpp v20, v19 row_shl:4 row_mask:0xf bank_mask:0x5
	v_mov_b32_dpp v21, v17 row_shl:4 row_mask:0xf bank_mask:0x5
	v_cmp_eq_u32_e64 s[2:3], v19, v20
	v_cmp_lt_i32_e64 s[6:7], v17, v21
	s_and_b64 s[6:7], s[2:3], s[6:7]
	v_cmp_lt_i32_e64 s[2:3], v19, v20
	s_or_b64 s[2:3], s[2:3], s[6:7]
	ds_read_b32 v6, v18
	v_cndmask_b32_e64 v19, v20, v19, s[2:3]
	v_cndmask_b32_e64 v17, v21, v17, s[2:3]
	v_mov_b32_e32 v20, v19
	v_mov_b32_e32 v22, v17
	v_mov_b32_e32 v23, v2
	v_mov_b32_dpp v20, v20 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v22, v22 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cmp_eq_u32_e64 s[2:3], v19, v20
	v_cmp_lt_i32_e64 s[6:7], v17, v22
	s_and_b64 s[6:7], s[2:3], s[6:7]
	v_cmp_lt_i32_e64 s[2:3], v19, v20
	s_or_b64 s[2:3], s[2:3], s[6:7]
	v_mov_b32_e32 v24, v3
	v_cndmask_b32_e64 v21, v20, v19, s[2:3]
	v_mov_b32_e32 v19, v2
	v_mov_b32_e32 v25, v3
	s_nop 0
	v_permlane32_swap_b32_e32 v19, v23
	v_permlane32_swap_b32_e32 v24, v25
	v_cndmask_b32_e64 v17, v22, v17, s[2:3]
	v_xor_b32_e32 v19, v19, v23
	v_xor_b32_e32 v24, v24, v25
	v_mov_b32_e32 v22, v21
	v_mov_b32_e32 v20, v17
	v_mov_b32_e32 v23, v19
	v_mov_b32_e32 v25, v24
	v_mov_b32_dpp v22, v22 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v20, v20 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_permlane16_swap_b32_e32 v19, v23
	v_permlane16_swap_b32_e32 v24, v25
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_16
	v_xor_b32_e32 v19, v19, v23
	v_xor_b32_e32 v23, v24, v25
	ds_write_b32 v15, v19
	ds_write_b32 v16, v23
.LBB0_16:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], s[0:1]
	ds_read_b32 v18, v10
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v15, v18
	s_nop 1
	v_mov_b32_dpp v15, v15 row_shr:4 row_mask:0xf bank_mask:0xa
	s_nop 1
	v_mov_b32_dpp v15, v18 row_shl:4 row_mask:0xf bank_mask:0x5
	v_xor_b32_e32 v15, v15, v18
	v_mov_b32_e32 v16, v15
	s_nop 1
	v_mov_b32_dpp v16, v16 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_xor_b32_e32 v15, v15, v16
	v_mov_b32_e32 v16, v15
	s_nop 1
	v_mov_b32_dpp v16, v16 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_and_saveexec_b64 s[0:1], s[8:9]
	v_xor_b32_e32 v15, v15, v16
	ds_write_b32 v10, v15
	s_or_b64 exec, exec, s[0:1]
	v_lshlrev_b32_e32 v15, 2, v11
	v_subrev_u32_e32 v10, 64, v15
	v_cndmask_b32_e32 v10, v10, v15, vcc
	ds_bpermute_b32 v16, v10, v2
	ds_bpermute_b32 v10, v10, v3
	v_add_u32_e32 v18, 0xffffff80, v15
	v_cmp_gt_u32_e64 s[0:1], 32, v11
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v16, v16, 0, vcc
	v_add_u32_e32 v16, v16, v2
	v_cndmask_b32_e64 v18, v18, v15, s[0:1]
	v_cndmask_b32_e64 v10, v10, 0, vcc
	ds_bpermute_b32 v23, v18, v16
	v_add_u32_e32 v10, v10, v3
	ds_bpermute_b32 v18, v18, v10
	s_barrier
	s_waitcnt lgkmcnt(0)
	ds_read_b32 v8, v8
	ds_read_b32 v9, v9
	v_cmp_lt_u32_e32 vcc, 31, v11
	v_and_b32_e32 v19, 15, v0
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v23, 0, v23, vcc
	v_add_u32_e32 v23, v16, v23
	v_cndmask_b32_e32 v16, 0, v18, vcc
	v_add_u32_e32 v18, v10, v16
	v_and_b32_e32 v10, 48, v0
	v_cmp_eq_u32_e32 vcc, 48, v10
	s_barrier
	s_and_saveexec_b64 s[0:1], vcc
	v_lshlrev_b32_e32 v10, 2, v19
	v_and_b32_e32 v16, 0x1c0, v0
	v_add3_u32 v10, 0, v10, v16
	ds_write2st64_b32 v10, v23, v18 offset1:2
	s_or_b64 exec, exec, s[0:1]
	v_lshl_add_u32 v26, v19, 2, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read2_b32 v[24:25], v26 offset1:16
	v_cmp_eq_u32_e64 s[0:1], v21, v22
	v_cmp_lt_i32_e64 s[2:3], v17, v20
	v_cmp_lt_i32_e32 vcc, v21, v22
	s_and_b64 s[0:1], s[0:1], s[2:3]
	s_or_b64 vcc, vcc, s[0:1]
	v_cndmask_b32_e32 v10, v20, v17, vcc
	s_movk_i32 s0, 0x7f
	ds_read2_b32 v[20:21], v26 offset0:32 offset1:48
	v_add_f32_e32 v17, v13, v14
	s_waitcnt lgkmcnt(1)
	v_add_u32_e32 v13, v25, v24
	v_cmp_lt_u32_e64 s[6:7], s0, v0
	s_movk_i32 s0, 0xbf
	v_cmp_lt_u32_e64 s[2:3], s0, v0
	v_cndmask_b32_e64 v14, v24, v13, s[6:7]
	ds_read2_b32 v[24:25], v26 offset0:64 offset1:80
	s_waitcnt lgkmcnt(1)
	v_add_u32_e32 v13, v13, v20
	s_movk_i32 s0, 0xff
	v_cndmask_b32_e64 v14, v14, v13, s[2:3]
	v_add_u32_e32 v13, v13, v21
	v_cmp_lt_u32_e64 s[0:1], s0, v0
	v_lshlrev_b32_e32 v16, 2, v0
	ds_read2_b32 v[20:21], v26 offset0:96 offset1:128
	v_cndmask_b32_e64 v14, v14, v13, s[0:1]
	s_waitcnt lgkmcnt(1)
	v_add_u32_e32 v13, v13, v24
	v_xor_b32_e32 v24, 0x80, v16
	ds_bpermute_b32 v22, v24, v3
	s_movk_i32 s8, 0x13f
	v_cmp_lt_u32_e32 vcc, s8, v0
	s_movk_i32 s8, 0x17f
	v_cmp_lt_u32_e64 s[8:9], s8, v0
	v_cndmask_b32_e32 v14, v14, v13, vcc
	v_add_u32_e32 v13, v13, v25
	v_cndmask_b32_e64 v14, v14, v13, s[8:9]
	s_waitcnt lgkmcnt(1)
	v_add_u32_e32 v13, v13, v20
	v_cmp_eq_u32_e64 s[10:11], 7, v12
	v_cmp_gt_u32_e64 s[12:13], 64, v0
	v_cmp_gt_u32_e64 s[14:15], 2, v11
	v_cndmask_b32_e64 v12, v14, v13, s[10:11]
	s_waitcnt lgkmcnt(0)
	ds_swizzle_b32 v13, v22 offset:swizzle(SWAP,16)
	ds_bpermute_b32 v14, v24, v2
	v_cndmask_b32_e64 v12, v12, 0, s[12:13]
	v_add_u32_e32 v12, v12, v23
	ds_read2_b32 v[22:23], v26 offset0:144 offset1:160
	s_waitcnt lgkmcnt(2)
	v_mov_b32_e32 v20, v13
	v_bfe_u32 v31, v0, 1, 1
	v_and_b32_e32 v39, 24, v0
	v_mov_b32_dpp v20, v20 row_shr:8 row_mask:0xf bank_mask:0xc
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v22, v22, v21
	v_cndmask_b32_e64 v28, v21, v22, s[6:7]
	v_mov_b32_dpp v20, v13 row_shl:8 row_mask:0xf bank_mask:0x3
	ds_swizzle_b32 v13, v14 offset:swizzle(SWAP,16)
	v_mov_b32_e32 v25, v20
	v_cmp_eq_u32_e64 s[6:7], 0, v19
	v_add_u32_e32 v22, v22, v23
	v_mov_b32_dpp v25, v25 row_shr:4 row_mask:0xf bank_mask:0xa
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v14, v13
	v_cndmask_b32_e64 v23, v28, v22, s[2:3]
	v_mov_b32_dpp v25, v20 row_shl:4 row_mask:0xf bank_mask:0x5
	v_mov_b32_dpp v14, v14 row_shr:8 row_mask:0xf bank_mask:0xc
	ds_read2_b32 v[20:21], v26 offset0:176 offset1:192
	v_mov_b32_dpp v25, v25 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v14, v13 row_shl:8 row_mask:0xf bank_mask:0x3
	v_mov_b32_e32 v13, v14
	v_mov_b32_dpp v25, v25 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cmp_lt_u32_e64 s[2:3], 1, v19
	v_mov_b32_dpp v13, v13 row_shr:4 row_mask:0xf bank_mask:0xa
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v20, v22, v20
	v_cndmask_b32_e64 v23, v23, v20, s[0:1]
	v_mov_b32_dpp v13, v14 row_shl:4 row_mask:0xf bank_mask:0x5
	v_sub_u32_e64 v14, v11, 1 clamp
	v_lshlrev_b32_e32 v14, 2, v14
	v_mov_b32_dpp v13, v13 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cmp_lt_u32_e64 s[0:1], 3, v19
	v_and_b32_e32 v34, 64, v0
	v_mov_b32_dpp v13, v13 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_add_u32_e32 v13, v13, v25
	ds_bpermute_b32 v27, v14, v13
	v_and_b32_e32 v38, 24, v1
	v_lshlrev_b32_e32 v40, 2, v39
	v_bfe_i32 v42, v0, 5, 1
	v_lshlrev_b32_e32 v35, 5, v34
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v27, v27, 0, s[6:7]
	v_add_u32_e32 v13, v27, v13
	v_add_u32_e32 v27, -8, v15
	v_cndmask_b32_e64 v27, v27, v15, s[14:15]
	ds_bpermute_b32 v27, v27, v13
	v_and_b32_e32 v42, 0x204, v42
	v_bfe_u32 v47, v0, 4, 1
	v_add_u32_e32 v47, -1, v47
	v_ashrrev_i32_e32 v48, 31, v47
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v22, 0, v27, s[2:3]
	v_add_u32_e32 v13, v13, v22
	v_add_u32_e32 v22, -16, v15
	v_cmp_gt_u32_e64 s[2:3], 4, v11
	v_add_u32_e32 v27, v20, v21
	ds_read2_b32 v[20:21], v26 offset0:208 offset1:224
	v_cndmask_b32_e64 v22, v22, v15, s[2:3]
	ds_bpermute_b32 v22, v22, v13
	v_cmp_ge_i32_e64 s[2:3], v2, v3
	v_and_b32_e32 v26, 4, v0
	s_waitcnt lgkmcnt(1)
	v_add_u32_e32 v20, v27, v20
	v_lshlrev_b32_e32 v41, 9, v26
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v22, 0, v22, s[0:1]
	v_add_u32_e32 v13, v13, v22
	v_subrev_u32_e32 v22, 32, v15
	v_cmp_gt_u32_e64 s[0:1], 8, v11
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_cndmask_b32_e64 v15, v22, v15, s[0:1]
	ds_bpermute_b32 v15, v15, v13
	v_cndmask_b32_e32 v22, v23, v27, vcc
	v_cmp_lt_u32_e32 vcc, 7, v19
	v_cndmask_b32_e64 v22, v22, v20, s[8:9]
	v_add_u32_e32 v19, v20, v21
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v15, 0, v15, vcc
	v_add_u32_e32 v13, v13, v15
	ds_bpermute_b32 v15, v24, v13
	ds_bpermute_b32 v14, v14, v13
	v_cndmask_b32_e64 v13, v22, v19, s[10:11]
	v_cndmask_b32_e64 v13, v13, 0, s[12:13]
	v_add_u32_e32 v13, v13, v18
	s_waitcnt lgkmcnt(1)
	ds_swizzle_b32 v15, v15 offset:swizzle(SWAP,16)
	s_waitcnt lgkmcnt(1)
	v_cndmask_b32_e64 v14, v14, 0, s[6:7]
	v_add_u32_e32 v14, v14, v25
	ds_bpermute_b32 v18, v24, v14
	v_and_b32_e32 v24, 1, v0
	s_waitcnt lgkmcnt(1)
	v_mov_b32_e32 v19, v15
	v_cmp_eq_u32_e32 vcc, 1, v24
	v_cmp_le_i32_e64 s[0:1], v2, v3
	v_mov_b32_dpp v19, v19 row_shr:8 row_mask:0xf bank_mask:0xc
	s_xor_b64 s[0:1], s[0:1], vcc
	v_lshrrev_b32_e32 v27, 1, v0
	v_mov_b32_dpp v19, v15 row_shl:8 row_mask:0xf bank_mask:0x3
	v_mov_b32_e32 v14, v19
	v_bitop3_b32 v28, v27, v0, 1 bitop3:0x28
	s_waitcnt lgkmcnt(0)
	ds_swizzle_b32 v15, v18 offset:swizzle(SWAP,16)
	v_mov_b32_dpp v14, v14 row_shr:4 row_mask:0xf bank_mask:0xa
	v_bfe_u32 v22, v0, 3, 1
	v_add_u32_e32 v22, -1, v22
	v_mov_b32_dpp v14, v19 row_shl:4 row_mask:0xf bank_mask:0x5
	v_cndmask_b32_e64 v19, v3, v2, s[0:1]
	s_xor_b64 s[0:1], s[2:3], vcc
	v_cndmask_b32_e64 v20, v3, v2, s[0:1]
	v_mov_b32_e32 v21, v19
	v_mov_b32_e32 v23, v20
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v18, v15
	v_mov_b32_dpp v21, v21 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v23, v23 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cmp_gt_i32_e64 s[0:1], v19, v21
	v_mov_b32_dpp v18, v18 row_shr:8 row_mask:0xf bank_mask:0xc
	v_bfe_u32 v51, v0, 5, 1
	v_cndmask_b32_e64 v29, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v20, v23
	v_mov_b32_dpp v18, v15 row_shl:8 row_mask:0xf bank_mask:0x3
	v_mov_b32_e32 v15, v18
	v_cndmask_b32_e64 v30, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v28, v29
	v_mov_b32_dpp v15, v15 row_shr:4 row_mask:0xf bank_mask:0xa
	v_add_u32_e32 v51, -1, v51
	v_cndmask_b32_e64 v19, v21, v19, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v28, v30
	v_lshrrev_b32_e32 v21, 2, v0
	v_bitop3_b32 v28, v21, v0, 1 bitop3:0x28
	v_cndmask_b32_e64 v20, v23, v20, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v20, v19
	v_bitop3_b32 v23, v21, v27, 1 bitop3:0x28
	v_mov_b32_dpp v15, v18 row_shl:4 row_mask:0xf bank_mask:0x5
	v_cndmask_b32_e64 v29, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	v_lshrrev_b32_e32 v18, 3, v0
	v_ashrrev_i32_e32 v52, 31, v51
	v_cndmask_b32_e64 v30, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v31, v29
	v_lshl_add_u32 v11, v11, 2, 0
	v_lshl_add_u32 v7, v7, 2, 0
	v_cndmask_b32_e64 v29, v20, v19, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v31, v30
	v_mov_b32_e32 v30, v29
	v_mov_b32_dpp v14, v14 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_mov_b32_e32 v20, v19
	v_mov_b32_dpp v30, v30 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cmp_gt_i32_e64 s[0:1], v29, v30
	v_mov_b32_dpp v20, v20 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v15, v15 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cndmask_b32_e64 v32, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	v_mov_b32_dpp v14, v14 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v15, v15 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cndmask_b32_e64 v33, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v23, v32
	v_and_b32_e32 v25, 2, v0
	v_lshrrev_b32_e32 v46, 4, v0
	v_cndmask_b32_e64 v29, v30, v29, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v23, v33
	v_mov_b32_e32 v23, v29
	s_nop 0
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_mov_b32_e32 v20, v19
	v_mov_b32_dpp v23, v23 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cmp_gt_i32_e64 s[0:1], v29, v23
	v_mov_b32_dpp v20, v20 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_nop 0
	v_cndmask_b32_e64 v30, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	s_nop 1
	v_cndmask_b32_e64 v32, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v28, v30
	v_bfe_u32 v30, v0, 2, 1
	s_nop 0
	v_cndmask_b32_e64 v23, v23, v29, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v28, v32
	s_nop 1
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v23, v19
	v_bitop3_b32 v20, v18, v21, 1 bitop3:0x28
	v_bitop3_b32 v21, v18, v27, 1 bitop3:0x28
	v_cndmask_b32_e64 v28, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v23
	v_bitop3_b32 v18, v18, v0, 1 bitop3:0x28
	s_nop 0
	v_cndmask_b32_e64 v29, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v30, v28
	s_nop 1
	v_cndmask_b32_e64 v28, v23, v19, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v30, v29
	v_mov_b32_e32 v29, v28
	s_nop 0
	v_cndmask_b32_e64 v19, v23, v19, s[0:1]
	v_mov_b32_e32 v23, v19
	v_mov_b32_dpp v29, v29 row_shr:4 row_mask:0xf bank_mask:0xa
	s_nop 0
	v_mov_b32_dpp v23, v23 row_shr:4 row_mask:0xf bank_mask:0xa
	v_mov_b32_dpp v29, v28 row_shl:4 row_mask:0xf bank_mask:0x5
	v_cmp_gt_i32_e64 s[0:1], v28, v29
	v_mov_b32_dpp v23, v19 row_shl:4 row_mask:0xf bank_mask:0x5
	s_nop 0
	v_cndmask_b32_e64 v32, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v23
	s_nop 1
	v_cndmask_b32_e64 v33, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v20, v32
	s_nop 1
	v_cndmask_b32_e64 v28, v29, v28, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v20, v33
	v_lshlrev_b32_e32 v33, 10, v24
	s_nop 0
	v_cndmask_b32_e64 v19, v23, v19, s[0:1]
	v_mov_b32_e32 v23, v28
	v_mov_b32_e32 v20, v19
	s_nop 0
	v_mov_b32_dpp v23, v23 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v20, v20 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cmp_gt_i32_e64 s[0:1], v28, v23
	s_nop 1
	v_cndmask_b32_e64 v29, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	s_nop 1
	v_cndmask_b32_e64 v32, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v21, v29
	s_nop 1
	v_cndmask_b32_e64 v23, v23, v28, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v21, v32
	v_mov_b32_e32 v21, v23
	s_nop 0
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_mov_b32_e32 v20, v19
	v_mov_b32_dpp v21, v21 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cmp_gt_i32_e64 s[0:1], v23, v21
	v_mov_b32_dpp v20, v20 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_nop 0
	v_cndmask_b32_e64 v28, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	s_nop 1
	v_cndmask_b32_e64 v29, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v18, v28
	s_nop 1
	v_cndmask_b32_e64 v21, v21, v23, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v18, v29
	v_and_b32_e32 v29, 0x180, v0
	v_lshrrev_b32_e32 v32, 2, v29
	v_cndmask_b32_e64 v18, v20, v19, s[0:1]
	v_and_b32_e32 v19, 8, v0
	v_cmp_ne_u32_e64 s[0:1], 0, v19
	v_cmp_le_i32_e64 s[2:3], v18, v21
	v_cmp_le_i32_e64 s[6:7], v21, v18
	s_xor_b64 s[2:3], s[2:3], s[0:1]
	v_cndmask_b32_e64 v19, v21, v18, s[2:3]
	s_xor_b64 s[2:3], s[6:7], s[0:1]
	v_cndmask_b32_e64 v18, v21, v18, s[2:3]
	v_mov_b32_e32 v20, v19
	v_mov_b32_e32 v21, v18
	v_and_or_b32 v36, v27, 28, v32
	v_mov_b32_dpp v20, v20 row_shr:8 row_mask:0xf bank_mask:0xc
	v_mov_b32_dpp v21, v21 row_shr:8 row_mask:0xf bank_mask:0xc
	v_xor_b32_e32 v40, v40, v32
	v_mov_b32_dpp v20, v19 row_shl:8 row_mask:0xf bank_mask:0x3
	v_mov_b32_dpp v21, v18 row_shl:8 row_mask:0xf bank_mask:0x3
	v_cmp_le_i32_e64 s[2:3], v19, v20
	v_cmp_le_i32_e64 s[6:7], v18, v21
	s_xor_b64 s[2:3], s[2:3], s[0:1]
	v_cndmask_b32_e64 v19, v20, v19, s[2:3]
	s_xor_b64 s[0:1], s[6:7], s[0:1]
	v_cndmask_b32_e64 v18, v21, v18, s[0:1]
	v_mov_b32_e32 v20, v19
	v_mov_b32_e32 v21, v18
	s_nop 0
	v_mov_b32_dpp v20, v20 row_shr:4 row_mask:0xf bank_mask:0xa
	v_mov_b32_dpp v21, v21 row_shr:4 row_mask:0xf bank_mask:0xa
	s_nop 0
	v_mov_b32_dpp v20, v19 row_shl:4 row_mask:0xf bank_mask:0x5
	v_mov_b32_dpp v21, v18 row_shl:4 row_mask:0xf bank_mask:0x5
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	s_nop 1
	v_cndmask_b32_e64 v23, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v18, v21
	s_nop 1
	v_cndmask_b32_e64 v28, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v30, v23
	s_nop 1
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v30, v28
	v_mov_b32_e32 v20, v19
	v_add_u32_e32 v30, -1, v30
	v_cndmask_b32_e64 v18, v21, v18, s[0:1]
	v_mov_b32_dpp v20, v20 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_mov_b32_e32 v21, v18
	v_cmp_gt_i32_e64 s[0:1], v19, v20
	s_nop 0
	v_mov_b32_dpp v21, v21 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_cndmask_b32_e64 v23, 0, 1, s[0:1]
	v_cmp_gt_i32_e64 s[0:1], v18, v21
	s_nop 1
	v_cndmask_b32_e64 v28, 0, 1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v31, v23
	v_lshlrev_b32_e32 v23, 4, v0
	v_and_b32_e32 v37, 0x580, v23
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v31, v28
	v_mov_b32_e32 v20, v19
	v_and_b32_e32 v28, 0x60, v23
	v_cndmask_b32_e64 v18, v21, v18, s[0:1]
	v_mov_b32_e32 v21, v18
	v_mov_b32_dpp v20, v20 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cmp_le_i32_e64 s[0:1], v19, v20
	v_mov_b32_dpp v21, v21 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	v_cmp_le_i32_e64 s[2:3], v18, v21
	v_bitop3_b32 v28, v28, v36, v29 bitop3:0x36
	v_or3_b32 v37, v37, v41, v38
	s_xor_b64 s[0:1], s[0:1], vcc
	s_xor_b64 vcc, s[2:3], vcc
	v_or3_b32 v28, v28, v33, v35
	v_or3_b32 v37, v37, v40, v42
	v_cndmask_b32_e64 v19, v20, v19, s[0:1]
	v_cndmask_b32_e32 v20, v21, v18, vcc
	v_and_b32_e32 v18, 31, v2
	v_and_b32_e32 v21, 31, v3
	v_add_u32_e32 v33, 0, v28
	v_xad_u32 v28, v28, 4, 0
	v_add_u32_e32 v41, 0, v37
	ds_write_b32 v33, v2
	ds_write_b32 v28, v3 offset:512
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_xad_u32 v37, v37, 4, 0
	ds_read_b32 v43, v41
	ds_read_b32 v44, v37
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_write_b32 v33, v18
	ds_write_b32 v28, v21 offset:512
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v21, v41
	v_min_i32_e32 v18, v19, v20
	v_max_i32_e32 v19, v20, v19
	ds_read_b32 v20, v37
	v_and_b32_e32 v28, 32, v0
	s_waitcnt lgkmcnt(1)
	v_and_or_b32 v21, v21, 63, v28
	v_lshlrev_b32_e32 v21, 2, v21
	ds_bpermute_b32 v21, v21, v43
	s_waitcnt lgkmcnt(1)
	v_and_or_b32 v20, v20, 63, v28
	v_lshlrev_b32_e32 v20, 2, v20
	v_lshlrev_b32_e32 v33, 8, v26
	ds_bpermute_b32 v20, v20, v44
	v_lshl_or_b32 v33, v39, 4, v33
	v_or3_b32 v33, v33, v38, v40
	v_or3_b32 v33, v33, v42, v35
	v_add_u32_e32 v35, 0, v33
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_write_b32 v35, v21
	v_xad_u32 v21, v33, 4, 0
	s_movk_i32 s0, 0x460
	ds_write_b32 v21, v20
	v_lshlrev_b32_e32 v20, 11, v24
	v_and_or_b32 v21, v23, s0, v29
	v_bitop3_b32 v20, v21, v20, v36 bitop3:0xde
	v_add_u32_e32 v21, 0, v20
	v_xad_u32 v23, v20, 4, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v20, v21
	ds_read_b32 v21, v23 offset:512
	v_and_b32_e32 v23, 1, v2
	v_cmp_ne_u32_e32 vcc, 0, v23
	v_bfe_u32 v23, v2, 1, 1
	v_cmp_ne_u32_e64 s[0:1], 0, v23
	v_bfe_u32 v23, v2, 2, 1
	v_cmp_ne_u32_e64 s[2:3], 0, v23
	v_bfe_u32 v23, v2, 3, 1
	v_cmp_ne_u32_e64 s[6:7], 0, v23
	v_bfe_u32 v23, v2, 4, 1
	v_cmp_ne_u32_e64 s[8:9], 0, v23
	v_add_u32_e32 v23, -1, v24
	v_add_u32_e32 v31, -1, v31
	v_ashrrev_i32_e32 v29, 31, v23
	v_xor_b32_e32 v35, vcc_lo, v23
	v_ashrrev_i32_e32 v36, 31, v31
	v_xor_b32_e32 v38, s0, v31
	v_xor_b32_e32 v33, vcc_hi, v29
	v_xor_b32_e32 v37, s1, v36
	v_ashrrev_i32_e32 v40, 31, v30
	v_xor_b32_e32 v42, s2, v30
	v_and_b32_e32 v35, v35, v38
	v_xor_b32_e32 v41, s3, v40
	v_ashrrev_i32_e32 v43, 31, v22
	v_xor_b32_e32 v45, s6, v22
	v_and_b32_e32 v33, v33, v37
	v_and_b32_e32 v35, v35, v42
	v_xor_b32_e32 v44, s7, v43
	v_xor_b32_e32 v50, s8, v47
	v_and_b32_e32 v33, v33, v41
	v_and_b32_e32 v35, v35, v45
	v_xor_b32_e32 v49, s9, v48
	v_and_b32_e32 v33, v33, v44
	v_and_b32_e32 v35, v35, v50
	v_and_b32_e32 v33, v33, v49
	v_and_b32_e32 v35, v35, v51
	v_and_b32_e32 v33, v33, v52
	v_bcnt_u32_b32 v35, v35, 0
	v_bcnt_u32_b32 v33, v33, v35
	v_and_b32_e32 v35, 1, v3
	v_cmp_ne_u32_e32 vcc, 0, v35
	v_bfe_u32 v35, v3, 1, 1
	v_cmp_ne_u32_e64 s[0:1], 0, v35
	v_bfe_u32 v35, v3, 2, 1
	v_cmp_ne_u32_e64 s[2:3], 0, v35
	v_bfe_u32 v35, v3, 3, 1
	v_cmp_ne_u32_e64 s[6:7], 0, v35
	v_bfe_u32 v35, v3, 4, 1
	v_xor_b32_e32 v23, vcc_lo, v23
	v_xor_b32_e32 v31, s0, v31
	v_cmp_ne_u32_e64 s[8:9], 0, v35
	v_xor_b32_e32 v29, vcc_hi, v29
	v_xor_b32_e32 v35, s1, v36
	v_xor_b32_e32 v30, s2, v30
	v_and_b32_e32 v23, v23, v31
	v_xor_b32_e32 v36, s3, v40
	v_xor_b32_e32 v22, s6, v22
	v_and_b32_e32 v29, v29, v35
	v_and_b32_e32 v23, v23, v30
	v_xor_b32_e32 v37, s7, v43
	v_xor_b32_e32 v40, s8, v47
	v_and_b32_e32 v29, v29, v36
	v_and_b32_e32 v22, v23, v22
	v_xor_b32_e32 v38, s9, v48
	v_and_b32_e32 v29, v29, v37
	v_and_b32_e32 v22, v22, v40
	v_and_b32_e32 v23, v29, v38
	v_and_b32_e32 v22, v22, v51
	v_and_b32_e32 v23, v23, v52
	v_bcnt_u32_b32 v22, v22, 0
	v_bcnt_u32_b32 v22, v23, v22
	v_add_u32_e32 v22, v22, v33
	v_mov_b32_e32 v23, 0
	s_and_b32 s1, s5, 0xffff
	s_mov_b32 s3, 0x27000
	s_mov_b32 s2, 0x7ffffffe
	s_mov_b32 s0, s4
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_write_b32 v11, v23
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_add_u32 v11, v22
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_store_dwordx2 v[4:5], v1, s[0:3], 0 offen
	v_cvt_i32_f32_e32 v4, v17
	s_add_u32 s0, s4, 0x1000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	v_mov_b32_e32 v5, v4
	buffer_store_dwordx2 v[4:5], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x2000
	s_addc_u32 s1, s5, 0
	ds_read_b64 v[22:23], v7
	s_and_b32 s1, s1, 0xffff
	v_mov_b32_e32 v7, v6
	buffer_store_dwordx2 v[6:7], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x3000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	v_mov_b32_e32 v11, v10
	buffer_store_dwordx2 v[10:11], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x4000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	buffer_store_dwordx2 v[8:9], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x5000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	buffer_store_dwordx2 v[12:13], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x6000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	v_lshlrev_b32_e32 v4, 5, v39
	v_and_b32_e32 v5, 0x64, v16
	v_lshlrev_b32_e32 v6, 1, v26
	v_lshrrev_b32_e32 v7, 1, v28
	v_bfe_u32 v8, v0, 6, 1
	buffer_store_dwordx2 v[14:15], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x7000
	v_or3_b32 v6, v7, v8, v6
	v_bitop3_b32 v4, v4, v32, v5 bitop3:0x36
	s_addc_u32 s1, s5, 0
	v_or3_b32 v4, v6, v4, v25
	s_and_b32 s1, s1, 0xffff
	v_add_u32_e32 v5, 0, v4
	buffer_store_dwordx2 v[18:19], v1, s[0:3], 0 offen
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_write_b8 v5, v2
	v_xad_u32 v2, v4, 8, 0
	ds_write_b8 v2, v3 offset:128
	v_and_b32_e32 v2, 9, v27
	v_bfe_i32 v0, v0, 8, 1
	s_movk_i32 s0, 0xe0
	v_lshrrev_b32_e32 v3, 3, v28
	v_and_b32_e32 v5, 8, v46
	v_and_b32_e32 v0, 0x120, v0
	v_and_or_b32 v2, v1, s0, v2
	v_lshrrev_b32_e32 v4, 5, v34
	v_lshl_or_b32 v3, v24, 4, v3
	v_bitop3_b32 v0, v0, v2, v5 bitop3:0x36
	v_or3_b32 v0, v3, v4, v0
	v_add_u32_e32 v2, 0, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_xad_u32 v0, v0, 64, 0
	ds_read_i8 v2, v2
	ds_read_i8 v3, v0 offset:512
	s_add_u32 s0, s4, 0x8000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	s_waitcnt lgkmcnt(0)
	buffer_store_dwordx2 v[2:3], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0x9000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	buffer_store_dwordx2 v[20:21], v1, s[0:3], 0 offen
	s_add_u32 s0, s4, 0xa000
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	buffer_store_dwordx2 v[22:23], v1, s[0:3], 0 offen
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel reductions
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 32
		.amdhsa_user_sgpr_count 10
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 8
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 53
		.amdhsa_next_free_sgpr 16
		.amdhsa_accum_offset 56
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	reductions, .Lfunc_end0-reductions
	.text
	.p2alignl 6, 3212836864
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         24
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 32
    .max_flat_workgroup_size: 512
    .name:           reductions
    .private_segment_fixed_size: 0
    .sgpr_count:     22
    .sgpr_spill_count: 0
    .symbol:         reductions.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     53
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
