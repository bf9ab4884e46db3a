; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 8192
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 5
	.text
	.globl	matmul
	.p2align	8
	.type	matmul,@function
matmul:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	s_lshl_b32 s11, s16, 5
	v_lshrrev_b32_e32 v14, 2, v0
	v_or_b32_e32 v4, s11, v14
	v_lshlrev_b32_e32 v6, 3, v0
	v_mul_lo_u32 v2, s10, v4
	v_and_b32_e32 v1, 24, v6
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[8:9], v[2:3], 1, s[2:3]
	v_mov_b32_e32 v3, 0
	v_lshlrev_b32_e32 v2, 1, v1
	v_cmp_gt_i32_e64 s[0:1], s8, v4
	v_lshl_add_u64 v[4:5], v[8:9], 0, v[2:3]
	v_lshrrev_b32_e32 v3, 1, v0
	v_bitop3_b32 v3, v6, v3, 24 bitop3:0x78
	v_sub_u32_e32 v3, v3, v6
	v_ashrrev_i32_e32 v3, 3, v3
	v_cmp_gt_i32_e32 vcc, s10, v1
	v_add_u32_e32 v16, v3, v0
	s_and_b64 s[12:13], s[0:1], vcc
	v_lshlrev_b32_e32 v17, 2, v16
	v_cndmask_b32_e64 v7, 0, 1, s[12:13]
	ds_bpermute_b32 v4, v17, v4
	ds_bpermute_b32 v5, v17, v5
	s_xor_b64 s[14:15], s[12:13], -1
	v_cmp_ne_u32_e64 s[12:13], 0, v7
	s_nop 1
	v_lshrrev_b64 v[6:7], v16, s[12:13]
	v_and_b32_e32 v6, 1, v6
	v_cmp_eq_u32_e64 s[12:13], 1, v6
	s_and_saveexec_b64 s[18:19], s[12:13]
	s_cbranch_execz .LBB0_2
	s_mov_b32 m0, 0
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[4:5], off
.LBB0_2:
	s_or_b64 exec, exec, s[18:19]
	v_lshlrev_b32_e32 v19, 4, v0
	v_lshlrev_b32_e32 v20, 4, v3
	s_and_saveexec_b64 s[12:13], s[14:15]
	s_cbranch_execz .LBB0_4
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v4, 0
	v_add3_u32 v3, 0, v19, v20
	v_mov_b32_e32 v5, v4
	v_mov_b32_e32 v6, v4
	v_mov_b32_e32 v7, v4
	ds_write_b128 v3, v[4:7]
.LBB0_4:
	s_or_b64 exec, exec, s[12:13]
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v4, 16, v14
	v_or_b32_e32 v3, s11, v4
	v_mul_lo_u32 v6, s10, v3
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[10:11], v[6:7], 1, s[2:3]
	v_cmp_gt_i32_e64 s[2:3], s8, v3
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[2:3], v[10:11], 0, v[2:3]
	s_and_b64 s[12:13], s[2:3], vcc
	v_cndmask_b32_e64 v5, 0, 1, s[12:13]
	ds_bpermute_b32 v2, v17, v2
	ds_bpermute_b32 v3, v17, v3
	v_cmp_ne_u32_e32 vcc, 0, v5
	s_xor_b64 s[12:13], s[12:13], -1
	s_nop 0
	v_lshrrev_b64 v[6:7], v16, vcc
	v_and_b32_e32 v5, 1, v6
	v_cmp_eq_u32_e32 vcc, 1, v5
	s_and_saveexec_b64 s[14:15], vcc
	s_cbranch_execz .LBB0_6
	s_add_i32 m0, 0, 0x400
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[2:3], off
.LBB0_6:
	s_or_b64 exec, exec, s[14:15]
	s_and_saveexec_b64 s[14:15], s[12:13]
	s_cbranch_execz .LBB0_8
	v_mov_b32_e32 v22, 0
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v2, 0, v19, v20
	v_mov_b32_e32 v23, v22
	v_mov_b32_e32 v24, v22
	v_mov_b32_e32 v25, v22
	ds_write_b128 v2, v[22:25] offset:1024
.LBB0_8:
	s_or_b64 exec, exec, s[14:15]
	s_lshl_b32 s20, s17, 5
	v_or_b32_e32 v5, s20, v1
	v_mul_lo_u32 v6, s9, v14
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v2, v6, v5
	v_cmp_gt_i32_e64 s[12:13], s9, v5
	v_ashrrev_i32_e32 v3, 31, v2
	v_cmp_gt_i32_e32 vcc, s10, v14
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[4:5]
	s_and_b64 s[14:15], s[12:13], vcc
	v_cndmask_b32_e64 v7, 0, 1, s[14:15]
	ds_bpermute_b32 v2, v17, v2
	ds_bpermute_b32 v3, v17, v3
	v_cmp_ne_u32_e32 vcc, 0, v7
	s_xor_b64 s[14:15], s[14:15], -1
	s_nop 0
	v_lshrrev_b64 v[12:13], v16, vcc
	v_and_b32_e32 v7, 1, v12
	v_cmp_eq_u32_e32 vcc, 1, v7
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_10
	s_add_i32 m0, 0, 0x1000
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[2:3], off
.LBB0_10:
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_12
	v_mov_b32_e32 v22, 0
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v2, 0, v19, v20
	v_mov_b32_e32 v23, v22
	v_mov_b32_e32 v24, v22
	v_mov_b32_e32 v25, v22
	ds_write_b128 v2, v[22:25] offset:4096
.LBB0_12:
	s_or_b64 exec, exec, s[16:17]
	s_lshl_b32 s14, s9, 4
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v2, v6, s14, v5
	v_ashrrev_i32_e32 v3, 31, v2
	v_cmp_gt_i32_e32 vcc, s10, v4
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[4:5]
	s_and_b64 s[14:15], s[12:13], vcc
	v_cndmask_b32_e64 v4, 0, 1, s[14:15]
	ds_bpermute_b32 v2, v17, v2
	ds_bpermute_b32 v3, v17, v3
	v_cmp_ne_u32_e32 vcc, 0, v4
	s_xor_b64 s[14:15], s[14:15], -1
	s_nop 0
	v_lshrrev_b64 v[4:5], v16, vcc
	v_and_b32_e32 v4, 1, v4
	v_cmp_eq_u32_e32 vcc, 1, v4
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_14
	s_add_i32 m0, 0, 0x1400
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[2:3], off
.LBB0_14:
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_16
	v_mov_b32_e32 v4, 0
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v2, 0, v19, v20
	v_mov_b32_e32 v5, v4
	v_mov_b32_e32 v6, v4
	v_mov_b32_e32 v7, v4
	ds_write_b128 v2, v[4:7] offset:5120
.LBB0_16:
	s_or_b64 exec, exec, s[16:17]
	v_and_b32_e32 v15, 32, v0
	s_sub_i32 s22, s10, 32
	s_mov_b32 s21, 0
	v_cmp_eq_u32_e64 s[14:15], 0, v15
	s_cmp_gt_i32 s22, 0
	v_and_b32_e32 v25, 12, v0
	s_waitcnt lgkmcnt(0)
	v_lshlrev_b32_e32 v3, 1, v0
	s_cbranch_scc1 .LBB0_18
	v_and_b32_e32 v2, 12, v0
	v_mov_b32_e32 v6, 0x220
	v_lshlrev_b32_e32 v4, 4, v2
	v_and_b32_e32 v5, 32, v3
	v_cndmask_b32_e64 v6, v6, 0, s[14:15]
	v_bitop3_b32 v4, v6, v4, v5 bitop3:0xde
	s_movk_i32 s16, 0x110
	v_or_b32_e32 v23, v4, v1
	v_bitop3_b32 v24, v4, s16, v1 bitop3:0x36
	s_mov_b64 s[16:17], 0
	s_branch .LBB0_19
.LBB0_18:
	s_mov_b64 s[16:17], -1
.LBB0_19:
	v_and_b32_e32 v18, 31, v0
	s_andn2_b64 vcc, exec, s[16:17]
	v_lshlrev_b32_e32 v21, 6, v18
	v_lshrrev_b32_e32 v22, 1, v15
	s_cbranch_vccnz .LBB0_39
	v_lshlrev_b32_e32 v0, 2, v25
	v_xor_b32_e32 v2, v0, v22
	v_bitop3_b32 v27, v2, 32, v21 bitop3:0x36
	v_and_b32_e32 v2, 32, v3
	v_mov_b32_e32 v3, 0x220
	v_bitop3_b32 v26, v0, v21, v22 bitop3:0xde
	v_lshlrev_b32_e32 v0, 4, v25
	v_cndmask_b32_e64 v3, v3, 0, s[14:15]
	v_bitop3_b32 v0, v3, v0, v2 bitop3:0xde
	s_movk_i32 s14, 0x110
	v_or_b32_e32 v23, v0, v1
	v_bitop3_b32 v24, v0, s14, v1 bitop3:0x36
	v_bitop3_b32 v28, v0, 16, v1 bitop3:0x36
	v_or_b32_e32 v0, 48, v14
	v_mov_b32_e32 v36, 0
	v_mul_lo_u32 v30, s9, v0
	v_or_b32_e32 v0, 32, v14
	s_mov_b32 s27, 0
	v_or_b32_e32 v29, 32, v1
	v_add_u32_e32 v31, s20, v1
	s_lshl_b32 s23, s9, 5
	s_add_i32 s25, 0, 0x1000
	v_mul_lo_u32 v32, s9, v0
	v_accvgpr_write_b32 a15, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a12, 0
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a3, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a0, 0
	v_mov_b32_e32 v37, v36
	v_mov_b32_e32 v38, v36
	v_mov_b32_e32 v39, v36
	s_mov_b32 s24, 0
	s_mov_b32 s26, 0
.LBB0_21:
	s_add_i32 s14, s24, 1
	v_add_u32_e32 v0, s26, v29
	s_cmp_lt_i32 s14, 2
	v_ashrrev_i32_e32 v1, 31, v0
	v_cmp_gt_i32_e32 vcc, s10, v0
	s_cselect_b32 s24, s14, 0
	v_lshl_add_u64 v[2:3], v[0:1], 1, v[8:9]
	s_and_b64 s[16:17], s[0:1], vcc
	s_lshl_b32 s14, s24, 11
	ds_bpermute_b32 v2, v17, v2
	ds_bpermute_b32 v3, v17, v3
	v_cndmask_b32_e64 v4, 0, 1, s[16:17]
	s_add_i32 s21, s14, 0
	v_cmp_ne_u32_e64 s[14:15], 0, v4
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_nop 0
	v_lshrrev_b64 v[4:5], v16, s[14:15]
	v_and_b32_e32 v4, 1, v4
	v_cmp_eq_u32_e64 s[14:15], 1, v4
	s_and_saveexec_b64 s[18:19], s[14:15]
	s_cbranch_execz .LBB0_23
	s_mov_b32 m0, s21
	s_nop 0
	global_load_lds_dwordx4 v[2:3], off
.LBB0_23:
	s_or_b64 exec, exec, s[18:19]
	s_xor_b64 s[16:17], s[16:17], -1
	v_add3_u32 v33, s21, v19, v20
	s_and_saveexec_b64 s[14:15], s[16:17]
	ds_write_b128 v33, v[36:39]
	s_or_b64 exec, exec, s[14:15]
	v_lshl_add_u64 v[0:1], v[0:1], 1, v[10:11]
	s_and_b64 s[14:15], s[2:3], vcc
	ds_bpermute_b32 v0, v17, v0
	ds_bpermute_b32 v1, v17, v1
	v_cndmask_b32_e64 v2, 0, 1, s[14:15]
	v_cmp_ne_u32_e32 vcc, 0, v2
	s_nop 1
	v_lshrrev_b64 v[2:3], v16, vcc
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e32 vcc, 1, v2
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_27
	s_add_i32 m0, s21, 0x400
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[0:1], off
.LBB0_27:
	s_or_b64 exec, exec, s[16:17]
	s_xor_b64 s[16:17], s[14:15], -1
	s_and_saveexec_b64 s[14:15], s[16:17]
	ds_write_b128 v33, v[36:39] offset:1024
	s_or_b64 exec, exec, s[14:15]
	v_add_u32_e32 v34, s26, v14
	v_add_u32_e32 v35, 32, v34
	v_add_u32_e32 v12, v32, v31
	v_ashrrev_i32_e32 v13, 31, v12
	v_cmp_gt_i32_e32 vcc, s10, v35
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v0, s27, v26
	v_add_u32_e32 v1, s27, v27
	v_lshl_add_u64 v[12:13], v[12:13], 1, s[4:5]
	s_and_b64 s[14:15], s[12:13], vcc
	ds_read_b128 v[4:7], v0
	ds_read_b128 v[0:3], v1
	ds_bpermute_b32 v12, v17, v12
	ds_bpermute_b32 v13, v17, v13
	v_cndmask_b32_e64 v35, 0, 1, s[14:15]
	v_cmp_ne_u32_e32 vcc, 0, v35
	s_add_i32 s18, s21, 0x1000
	s_nop 0
	v_lshrrev_b64 v[40:41], v16, vcc
	v_and_b32_e32 v35, 1, v40
	v_cmp_eq_u32_e32 vcc, 1, v35
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_31
	s_mov_b32 m0, s18
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[12:13], off
.LBB0_31:
	s_or_b64 exec, exec, s[16:17]
	s_xor_b64 s[16:17], s[14:15], -1
	s_and_saveexec_b64 s[14:15], s[16:17]
	ds_write_b128 v33, v[36:39] offset:4096
	s_or_b64 exec, exec, s[14:15]
	v_add_u32_e32 v34, 48, v34
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v12, v30, v31
	v_ashrrev_i32_e32 v13, 31, v12
	v_cmp_gt_i32_e32 vcc, s10, v34
	v_lshl_add_u64 v[12:13], v[12:13], 1, s[4:5]
	s_and_b64 s[14:15], s[12:13], vcc
	ds_bpermute_b32 v12, v17, v12
	ds_bpermute_b32 v13, v17, v13
	v_cndmask_b32_e64 v34, 0, 1, s[14:15]
	v_cmp_ne_u32_e32 vcc, 0, v34
	s_nop 1
	v_lshrrev_b64 v[34:35], v16, vcc
	v_and_b32_e32 v34, 1, v34
	v_cmp_eq_u32_e32 vcc, 1, v34
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_35
	s_add_i32 m0, s21, 0x1400
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[12:13], off
.LBB0_35:
	s_or_b64 exec, exec, s[16:17]
	s_xor_b64 s[16:17], s[14:15], -1
	s_and_saveexec_b64 s[14:15], s[16:17]
	ds_write_b128 v33, v[36:39] offset:5120
	s_or_b64 exec, exec, s[14:15]
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v12, s25, v23
	v_add_u32_e32 v13, s25, v28
	ds_read_b64_tr_b16 v[40:41], v12
	ds_read_b64_tr_b16 v[42:43], v13 offset:256
	ds_read_b64_tr_b16 v[44:45], v12 offset:1024
	ds_read_b64_tr_b16 v[46:47], v13 offset:1280
	s_add_i32 s26, s26, 32
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x16_f16 a[0:15], v[40:43], v[4:7], a[0:15]
	s_cmp_lt_i32 s26, s22
	v_add_u32_e32 v31, s23, v31
	v_mfma_f32_32x32x16_f16 a[0:15], v[44:47], v[0:3], a[0:15]
	s_cbranch_scc0 .LBB0_40
	s_mov_b32 s25, s18
	s_mov_b32 s27, s21
	s_branch .LBB0_21
.LBB0_39:
	s_add_i32 s18, 0, 0x1000
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a3, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a12, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a15, 0
	s_branch .LBB0_41
.LBB0_40:
	v_mov_b32_e32 v2, v25
.LBB0_41:
	v_add_u32_e32 v0, s18, v23
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_add_u32_e32 v1, s18, v24
	ds_read_b64_tr_b16 v[8:9], v0
	ds_read_b64_tr_b16 v[4:5], v0 offset:1024
	ds_read_b64_tr_b16 v[10:11], v1
	ds_read_b64_tr_b16 v[6:7], v1 offset:1024
	s_add_i32 s10, s10, 31
	s_cmp_lt_i32 s10, 32
	s_cbranch_scc1 .LBB0_43
	v_lshlrev_b32_e32 v0, 2, v2
	v_bitop3_b32 v12, v0, v21, v22 bitop3:0xde
	v_add_u32_e32 v0, s21, v12
	ds_read_b128 v[0:3], v0
	v_accvgpr_read_b32 v26, a0
	v_accvgpr_read_b32 v27, a1
	v_accvgpr_read_b32 v28, a2
	v_accvgpr_read_b32 v29, a3
	v_accvgpr_read_b32 v30, a4
	v_accvgpr_read_b32 v31, a5
	v_accvgpr_read_b32 v32, a6
	v_accvgpr_read_b32 v33, a7
	v_accvgpr_read_b32 v34, a8
	v_accvgpr_read_b32 v35, a9
	v_accvgpr_read_b32 v36, a10
	v_accvgpr_read_b32 v37, a11
	v_accvgpr_read_b32 v38, a12
	v_accvgpr_read_b32 v39, a13
	v_accvgpr_read_b32 v40, a14
	v_accvgpr_read_b32 v41, a15
	v_accvgpr_write_b32 a0, v26
	v_accvgpr_write_b32 a1, v27
	v_accvgpr_write_b32 a2, v28
	v_accvgpr_write_b32 a3, v29
	v_accvgpr_write_b32 a4, v30
	v_accvgpr_write_b32 a5, v31
	v_accvgpr_write_b32 a6, v32
	v_accvgpr_write_b32 a7, v33
	v_accvgpr_write_b32 a8, v34
	v_accvgpr_write_b32 a9, v35
	v_accvgpr_write_b32 a10, v36
	v_accvgpr_write_b32 a11, v37
	v_accvgpr_write_b32 a12, v38
	v_accvgpr_write_b32 a13, v39
	v_accvgpr_write_b32 a14, v40
	v_accvgpr_write_b32 a15, v41
	s_waitcnt lgkmcnt(0)
	s_nop 0
	v_mfma_f32_32x32x16_f16 a[0:15], v[8:11], v[0:3], a[0:15]
	v_xad_u32 v0, v12, 32, s21
	ds_read_b128 v[0:3], v0
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x16_f16 a[0:15], v[4:7], v[0:3], a[0:15]
.LBB0_43:
	s_waitcnt lgkmcnt(2)
	v_or_b32_e32 v4, s11, v18
	v_lshrrev_b32_e32 v0, 3, v15
	v_or_b32_e32 v2, s20, v0
	v_mul_lo_u32 v0, s9, v4
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshl_add_u64 v[0:1], v[0:1], 2, s[6:7]
	v_ashrrev_i32_e32 v3, 31, v2
	v_cmp_gt_i32_e32 vcc, s8, v4
	v_cmp_gt_i32_e64 s[0:1], s9, v2
	v_lshl_add_u64 v[0:1], v[2:3], 2, v[0:1]
	s_and_b64 s[2:3], vcc, s[0:1]
	s_and_saveexec_b64 s[0:1], s[2:3]
	s_cbranch_execz .LBB0_45
	global_store_dwordx4 v[0:1], a[0:3], off
	global_store_dwordx4 v[0:1], a[4:7], off offset:32
.LBB0_45:
	s_or_b64 exec, exec, s[0:1]
	v_or_b32_e32 v2, 16, v2
	v_cmp_gt_i32_e64 s[0:1], s9, v2
	s_and_b64 s[0:1], vcc, s[0:1]
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_47
	global_store_dwordx4 v[0:1], a[8:11], off offset:64
	global_store_dwordx4 v[0:1], a[12:15], off offset:96
.LBB0_47:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel matmul
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
		.amdhsa_user_sgpr_count 16
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 14
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 64
		.amdhsa_next_free_sgpr 28
		.amdhsa_accum_offset 48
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
	.size	matmul, .Lfunc_end0-matmul
	.text
	.p2alignl 6, 3212836864
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     16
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
      - .offset:         24
        .size:           4
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         48
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 56
    .max_flat_workgroup_size: 64
    .name:           matmul
    .private_segment_fixed_size: 0
    .sgpr_count:     34
    .sgpr_spill_count: 0
    .symbol:         matmul.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     64
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
