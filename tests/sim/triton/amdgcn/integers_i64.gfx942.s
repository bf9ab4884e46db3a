; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 0
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	integers
	.p2align	8
	.type	integers,@function
integers:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx2 s[12:13], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	v_lshl_or_b32 v0, s14, 7, v0
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshlrev_b64 v[0:1], 3, v[0:1]
	v_lshl_add_u64 v[2:3], s[4:5], 0, v[0:1]
	global_load_dwordx2 v[6:7], v[2:3], off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_load_dwordx2 v[2:3], v[2:3], off
	v_mov_b32_e32 v10, 0
	s_waitcnt vmcnt(1)
	v_lshl_add_u64 v[4:5], v[6:7], 0, 1
	v_cmp_lt_i64_e32 vcc, 1, v[4:5]
	s_nop 1
	v_cndmask_b32_e32 v5, 0, v7, vcc
	s_waitcnt vmcnt(0)
	v_or_b32_e32 v11, v3, v5
	v_cndmask_b32_e32 v4, 3, v6, vcc
	v_cmp_ne_u64_e32 vcc, 0, v[10:11]
	s_and_saveexec_b64 s[0:1], vcc
	s_xor_b64 s[2:3], exec, s[0:1]
	s_cbranch_execz .LBB0_2
	v_ashrrev_i32_e32 v8, 31, v5
	v_mov_b32_e32 v9, v8
	v_lshl_add_u64 v[12:13], v[4:5], 0, v[8:9]
	v_xor_b32_e32 v9, v13, v8
	v_xor_b32_e32 v20, v12, v8
	v_cvt_f32_u32_e32 v11, v20
	v_cvt_f32_u32_e32 v12, v9
	v_sub_co_u32_e32 v18, vcc, 0, v20
	v_mov_b32_e32 v17, v10
	v_fmamk_f32 v11, v12, 0x4f800000, v11
	v_rcp_f32_e32 v11, v11
	v_subb_co_u32_e32 v19, vcc, 0, v9, vcc
	v_mul_f32_e32 v11, 0x5f7ffffc, v11
	v_mul_f32_e32 v12, 0x2f800000, v11
	v_trunc_f32_e32 v12, v12
	v_fmamk_f32 v11, v12, 0xcf800000, v11
	v_cvt_u32_f32_e32 v11, v11
	v_cvt_u32_f32_e32 v21, v12
	v_mul_lo_u32 v14, v19, v11
	v_mad_u64_u32 v[12:13], s[0:1], v18, v11, 0
	v_mul_lo_u32 v15, v18, v21
	v_add3_u32 v13, v13, v15, v14
	v_mad_u64_u32 v[14:15], s[0:1], v11, v13, 0
	v_mul_hi_u32 v16, v11, v12
	v_lshl_add_u64 v[14:15], v[16:17], 0, v[14:15]
	v_mad_u64_u32 v[16:17], s[0:1], v21, v13, 0
	v_mad_u64_u32 v[12:13], s[0:1], v21, v12, 0
	v_add_co_u32_e32 v12, vcc, v14, v12
	s_nop 1
	v_addc_co_u32_e32 v12, vcc, v15, v13, vcc
	v_mov_b32_e32 v13, v10
	s_nop 0
	v_addc_co_u32_e32 v17, vcc, 0, v17, vcc
	v_lshl_add_u64 v[12:13], v[12:13], 0, v[16:17]
	v_add_co_u32_e32 v11, vcc, v11, v12
	v_mul_lo_u32 v15, v19, v11
	s_nop 0
	v_addc_co_u32_e32 v21, vcc, v21, v13, vcc
	v_mul_lo_u32 v14, v18, v21
	v_mad_u64_u32 v[12:13], s[0:1], v18, v11, 0
	v_add3_u32 v13, v13, v14, v15
	v_mad_u64_u32 v[14:15], s[0:1], v21, v13, 0
	v_mad_u64_u32 v[16:17], s[0:1], v21, v12, 0
	v_mad_u64_u32 v[18:19], s[0:1], v11, v13, 0
	v_mul_hi_u32 v12, v11, v12
	v_mov_b32_e32 v13, v10
	v_lshl_add_u64 v[12:13], v[12:13], 0, v[18:19]
	v_add_co_u32_e32 v12, vcc, v12, v16
	s_nop 1
	v_addc_co_u32_e32 v12, vcc, v13, v17, vcc
	v_mov_b32_e32 v13, v10
	s_nop 0
	v_addc_co_u32_e32 v15, vcc, 0, v15, vcc
	v_lshl_add_u64 v[12:13], v[12:13], 0, v[14:15]
	v_add_co_u32_e32 v11, vcc, v11, v12
	v_ashrrev_i32_e32 v12, 31, v3
	s_nop 0
	v_addc_co_u32_e32 v18, vcc, v21, v13, vcc
	v_mov_b32_e32 v13, v12
	v_lshl_add_u64 v[14:15], v[2:3], 0, v[12:13]
	v_xor_b32_e32 v21, v14, v12
	v_xor_b32_e32 v13, v15, v12
	v_mad_u64_u32 v[14:15], s[0:1], v21, v18, 0
	v_mul_hi_u32 v16, v21, v11
	v_mov_b32_e32 v17, v10
	v_lshl_add_u64 v[14:15], v[16:17], 0, v[14:15]
	v_mad_u64_u32 v[16:17], s[0:1], v13, v18, 0
	v_mad_u64_u32 v[18:19], s[0:1], v13, v11, 0
	v_add_co_u32_e32 v11, vcc, v14, v18
	s_nop 1
	v_addc_co_u32_e32 v14, vcc, v15, v19, vcc
	v_mov_b32_e32 v15, v10
	s_nop 0
	v_addc_co_u32_e32 v17, vcc, 0, v17, vcc
	v_lshl_add_u64 v[10:11], v[14:15], 0, v[16:17]
	v_mul_lo_u32 v16, v9, v10
	v_mul_lo_u32 v17, v20, v11
	v_mad_u64_u32 v[14:15], s[0:1], v20, v10, 0
	v_add3_u32 v18, v15, v17, v16
	v_sub_u32_e32 v15, v13, v18
	v_sub_co_u32_e32 v19, vcc, v21, v14
	s_nop 1
	v_subb_co_u32_e64 v14, s[0:1], v15, v9, vcc
	v_sub_co_u32_e64 v15, s[0:1], v19, v20
	v_subb_co_u32_e32 v13, vcc, v13, v18, vcc
	s_nop 0
	v_subbrev_co_u32_e64 v14, s[0:1], 0, v14, s[0:1]
	v_cmp_ge_u32_e64 s[0:1], v14, v9
	v_cmp_ge_u32_e32 vcc, v13, v9
	s_nop 0
	v_cndmask_b32_e64 v16, 0, -1, s[0:1]
	v_cmp_ge_u32_e64 s[0:1], v15, v20
	s_nop 1
	v_cndmask_b32_e64 v15, 0, -1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], v14, v9
	s_nop 1
	v_cndmask_b32_e64 v21, v16, v15, s[0:1]
	v_lshl_add_u64 v[14:15], v[10:11], 0, 2
	v_lshl_add_u64 v[16:17], v[10:11], 0, 1
	v_cmp_ne_u32_e64 s[0:1], 0, v21
	s_nop 1
	v_cndmask_b32_e64 v15, v17, v15, s[0:1]
	v_cndmask_b32_e64 v17, 0, -1, vcc
	v_cmp_ge_u32_e32 vcc, v19, v20
	s_nop 1
	v_cndmask_b32_e64 v18, 0, -1, vcc
	v_cmp_eq_u32_e32 vcc, v13, v9
	s_nop 1
	v_cndmask_b32_e32 v9, v17, v18, vcc
	v_cmp_ne_u32_e32 vcc, 0, v9
	s_nop 1
	v_cndmask_b32_e32 v9, v11, v15, vcc
	v_cndmask_b32_e64 v11, v16, v14, s[0:1]
	v_cndmask_b32_e32 v10, v10, v11, vcc
	v_xor_b32_e32 v11, v12, v8
	v_xor_b32_e32 v8, v10, v11
	v_xor_b32_e32 v9, v9, v11
	v_sub_co_u32_e32 v8, vcc, v8, v11
	s_nop 1
	v_subb_co_u32_e32 v9, vcc, v9, v11, vcc
.LBB0_2:
	s_andn2_saveexec_b64 s[0:1], s[2:3]
	s_cbranch_execz .LBB0_4
	v_cvt_f32_u32_e32 v8, v4
	v_sub_u32_e32 v9, 0, v4
	v_rcp_iflag_f32_e32 v8, v8
	s_nop 0
	v_mul_f32_e32 v8, 0x4f7ffffe, v8
	v_cvt_u32_f32_e32 v8, v8
	v_mul_lo_u32 v9, v9, v8
	v_mul_hi_u32 v9, v8, v9
	v_add_u32_e32 v8, v8, v9
	v_mul_hi_u32 v8, v2, v8
	v_mul_lo_u32 v9, v8, v4
	v_sub_u32_e32 v9, v2, v9
	v_add_u32_e32 v10, 1, v8
	v_sub_u32_e32 v11, v9, v4
	v_cmp_ge_u32_e32 vcc, v9, v4
	s_nop 1
	v_cndmask_b32_e32 v9, v9, v11, vcc
	v_cndmask_b32_e32 v8, v8, v10, vcc
	v_add_u32_e32 v10, 1, v8
	v_cmp_ge_u32_e32 vcc, v9, v4
	v_mov_b32_e32 v9, 0
	s_nop 0
	v_cndmask_b32_e32 v8, v8, v10, vcc
.LBB0_4:
	s_or_b64 exec, exec, s[0:1]
	v_sub_co_u32_e32 v12, vcc, v2, v6
	v_mul_lo_u32 v18, v7, v2
	v_mul_lo_u32 v19, v6, v3
	v_mad_u64_u32 v[14:15], s[0:1], v6, v2, 0
	v_mad_u64_u32 v[16:17], s[0:1], v6, v2, v[2:3]
	v_subb_co_u32_e32 v13, vcc, v3, v7, vcc
	v_add3_u32 v15, v15, v19, v18
	v_add3_u32 v17, v18, v17, v19
	v_mul_lo_u32 v18, v9, v4
	v_mul_lo_u32 v19, v8, v5
	v_mad_u64_u32 v[4:5], s[0:1], v8, v4, 0
	v_add3_u32 v5, v5, v19, v18
	v_sub_co_u32_e32 v18, vcc, v2, v4
	s_mov_b32 s2, 0x24924925
	s_nop 0
	v_subb_co_u32_e32 v19, vcc, v3, v5, vcc
	v_mul_hi_u32 v4, v2, s2
	v_mov_b32_e32 v5, 0
	v_mad_u64_u32 v[20:21], s[0:1], v3, s2, v[4:5]
	v_mov_b32_e32 v4, v21
	v_mov_b32_e32 v21, v5
	s_mov_b32 s3, 0x49249249
	v_mad_u64_u32 v[20:21], s[0:1], v2, s3, v[20:21]
	v_mov_b32_e32 v20, v21
	v_mov_b32_e32 v21, v5
	v_lshl_add_u64 v[20:21], v[4:5], 0, v[20:21]
	v_mad_u64_u32 v[20:21], s[0:1], v3, s3, v[20:21]
	v_ashrrev_i32_e32 v39, 31, v3
	v_mad_u64_u32 v[20:21], s[0:1], v39, s2, v[20:21]
	v_mul_lo_u32 v4, v39, s3
	v_mul_lo_u32 v22, v39, s2
	v_add3_u32 v21, v22, v21, v4
	v_ashrrev_i64 v[22:23], 1, v[20:21]
	v_lshrrev_b32_e32 v4, 31, v21
	s_mov_b32 s2, 0x66666667
	v_lshl_add_u64 v[20:21], v[22:23], 0, v[4:5]
	v_mul_hi_u32 v4, v2, s2
	v_mad_u64_u32 v[22:23], s[0:1], v3, s2, v[4:5]
	v_mov_b32_e32 v4, v23
	v_mov_b32_e32 v23, v5
	s_mov_b32 s3, 0x66666666
	v_mad_u64_u32 v[22:23], s[0:1], v2, s3, v[22:23]
	v_mov_b32_e32 v22, v23
	v_mov_b32_e32 v23, v5
	v_lshl_add_u64 v[22:23], v[4:5], 0, v[22:23]
	v_mad_u64_u32 v[22:23], s[0:1], v3, s3, v[22:23]
	v_mad_u64_u32 v[22:23], s[0:1], v39, s2, v[22:23]
	v_mul_lo_u32 v4, v39, s3
	v_mul_lo_u32 v24, v39, s2
	v_add3_u32 v23, v24, v23, v4
	v_ashrrev_i64 v[24:25], 2, v[22:23]
	v_lshrrev_b32_e32 v4, 31, v23
	v_lshl_add_u64 v[22:23], v[24:25], 0, v[4:5]
	v_mad_u64_u32 v[24:25], s[0:1], v22, 10, 0
	v_mov_b32_e32 v4, v25
	v_mad_u64_u32 v[22:23], s[0:1], v23, 10, v[4:5]
	v_cmp_gt_i64_e64 s[0:1], v[2:3], v[6:7]
	v_xor_b32_e32 v38, v2, v39
	v_sub_co_u32_e32 v24, vcc, v2, v24
	v_cndmask_b32_e64 v37, v7, v3, s[0:1]
	v_cndmask_b32_e64 v36, v6, v2, s[0:1]
	v_xor_b32_e32 v40, v3, v39
	v_sub_co_u32_e64 v38, s[0:1], v38, v39
	v_subb_co_u32_e32 v25, vcc, v3, v22, vcc
	s_nop 0
	v_subb_co_u32_e64 v39, s[0:1], v40, v39, s[0:1]
	v_sub_co_u32_e64 v40, s[2:3], 0, v6
	v_cmp_lt_i64_e32 vcc, v[2:3], v[6:7]
	v_cmp_eq_u64_e64 s[0:1], 5, v[2:3]
	v_subb_co_u32_e64 v41, s[2:3], 0, v7, s[2:3]
	v_cndmask_b32_e32 v35, v7, v3, vcc
	v_cndmask_b32_e32 v34, v6, v2, vcc
	s_xor_b64 vcc, s[0:1], vcc
	v_cmp_gt_i64_e64 s[0:1], 2, v[2:3]
	v_cmp_ne_u64_e64 s[2:3], 0, v[6:7]
	v_cndmask_b32_e32 v41, v41, v3, vcc
	v_cndmask_b32_e32 v40, v40, v2, vcc
	v_cmp_ge_i64_e32 vcc, v[2:3], v[6:7]
	s_and_b64 s[0:1], s[0:1], s[2:3]
	s_ashr_i32 s9, s8, 31
	s_or_b64 s[0:1], vcc, s[0:1]
	s_lshl_b64 s[2:3], s[8:9], 3
	s_add_u32 s2, s6, s2
	v_lshl_add_u64 v[10:11], v[6:7], 0, v[2:3]
	v_and_b32_e32 v23, v7, v3
	v_and_b32_e32 v22, v6, v2
	v_or_b32_e32 v27, v7, v3
	v_or_b32_e32 v26, v6, v2
	v_xnor_b32_e32 v29, v3, v7
	v_xnor_b32_e32 v28, v2, v6
	v_lshlrev_b64 v[30:31], v6, v[2:3]
	v_ashrrev_i64 v[32:33], v6, v[2:3]
	v_ashrrev_i64 v[6:7], 5, v[14:15]
	v_lshl_add_u64 v[14:15], s[6:7], 0, v[0:1]
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[14:15], v[10:11], off
	v_lshl_add_u64 v[10:11], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 1
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[10:11], v[12:13], off
	v_lshl_add_u64 v[10:11], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 3
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[10:11], v[16:17], off
	v_lshl_add_u64 v[10:11], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 2
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[10:11], v[8:9], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 5
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[18:19], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 6
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[20:21], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 7
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[24:25], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 3
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[22:23], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 9
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[26:27], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 10
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[28:29], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 11
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[30:31], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 12
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[32:33], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 13
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	v_bfe_u32 v4, v2, 3, 4
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[4:5], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 14
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[34:35], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 15
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[36:37], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 4
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dwordx2 v[8:9], v[38:39], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 17
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 3
	s_add_u32 s2, s6, s2
	v_cndmask_b32_e64 v3, 0, 1, s[0:1]
	s_mul_i32 s0, s8, 18
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 3
	s_add_u32 s0, s6, s0
	global_store_dwordx2 v[8:9], v[40:41], off
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	v_and_b32_e32 v4, 0xffff, v3
	s_addc_u32 s1, s7, s1
	global_store_dwordx2 v[8:9], v[4:5], off
	v_lshl_add_u64 v[8:9], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 19
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 3
	v_bfe_i32 v10, v2, 0, 8
	s_add_u32 s0, s6, s0
	v_ashrrev_i32_e32 v11, 31, v10
	s_addc_u32 s1, s7, s1
	global_store_dwordx2 v[8:9], v[10:11], off
	v_lshl_add_u64 v[8:9], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 20
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 3
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	v_and_b32_e32 v4, 0xffff, v2
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	global_store_dwordx2 v[8:9], v[4:5], off
	global_store_dwordx2 v[0:1], v[6:7], off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel integers
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 48
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 12
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 42
		.amdhsa_next_free_sgpr 15
		.amdhsa_accum_offset 44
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
	.size	integers, .Lfunc_end0-integers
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
      - .offset:         24
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         32
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 48
    .max_flat_workgroup_size: 128
    .name:           integers
    .private_segment_fixed_size: 0
    .sgpr_count:     21
    .sgpr_spill_count: 0
    .symbol:         integers.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     42
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
