; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 0
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	functions
	.p2align	8
	.type	functions,@function
functions:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx2 s[12:13], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	v_lshl_or_b32 v0, s14, 7, v0
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshlrev_b64 v[0:1], 2, v[0:1]
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_load_dword v2, v[2:3], off
	v_lshl_add_u64 v[4:5], s[4:5], 0, v[0:1]
	global_load_dword v3, v[4:5], off
	s_waitcnt vmcnt(1)
	v_cmp_nlt_f32_e64 s[0:1], |v2|, 1.0
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_xor_b64 s[0:1], exec, s[2:3]
	s_cbranch_execz .LBB0_2
	s_mov_b32 s2, 0x378e98ab
	v_mov_b32_e32 v4, 0xb9c68948
	v_fma_f32 v4, |v2|, s2, v4
	s_mov_b32 s2, 0x3b7cd369
	v_fma_f32 v4, |v2|, v4, s2
	s_mov_b32 s2, 0xbcc618b2
	v_fma_f32 v4, |v2|, v4, s2
	s_mov_b32 s2, 0x3dda74e4
	v_fma_f32 v4, |v2|, v4, s2
	s_mov_b32 s2, 0x3f228afd
	v_fma_f32 v4, |v2|, v4, s2
	s_mov_b32 s2, 0x3e03c728
	v_fma_f32 v4, |v2|, v4, s2
	v_fma_f32 v4, |v2|, v4, |v2|
	s_mov_b32 s2, 0xbfb8aa3b
	v_mul_f32_e32 v5, 0xbfb8aa3b, v4
	v_fma_f32 v6, v4, s2, -v5
	v_rndne_f32_e32 v7, v5
	v_fmamk_f32 v6, v4, 0xb2a5705f, v6
	v_sub_f32_e32 v5, v5, v7
	v_add_f32_e32 v5, v5, v6
	v_exp_f32_e32 v5, v5
	v_cvt_i32_f32_e32 v6, v7
	s_mov_b32 s2, 0x42ce8ed0
	v_cmp_nlt_f32_e32 vcc, s2, v4
	s_mov_b32 s2, 0xc2b17218
	v_ldexp_f32 v5, v5, v6
	v_cndmask_b32_e32 v5, 0, v5, vcc
	v_mov_b32_e32 v6, 0x7f800000
	v_cmp_ngt_f32_e32 vcc, s2, v4
	s_nop 1
	v_cndmask_b32_e32 v4, v6, v5, vcc
	v_sub_f32_e32 v4, 1.0, v4
.LBB0_2:
	s_or_saveexec_b64 s[0:1], s[0:1]
	v_mul_f32_e32 v9, v2, v2
	s_xor_b64 exec, exec, s[0:1]
	v_mov_b32_e32 v4, 0x3ba10414
	v_fmac_f32_e32 v4, 0xba1345e1, v9
	v_fmaak_f32 v4, v9, v4, 0xbcdac9b8
	v_fmaak_f32 v4, v9, v4, 0x3de703be
	v_fmaak_f32 v4, v9, v4, 0xbec09330
	v_fmaak_f32 v4, v9, v4, 0x3e0375d0
	v_fma_f32 v4, |v2|, v4, |v2|
	s_or_b64 exec, exec, s[0:1]
	s_brev_b32 s0, 18
	v_and_b32_e32 v5, 0x7fffffff, v2
	v_cmp_nlt_f32_e64 s[0:1], |v2|, s0
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_xor_b64 s[10:11], exec, s[2:3]
	s_cbranch_execz .LBB0_6
	v_lshrrev_b32_e32 v6, 23, v5
	v_add_u32_e32 v6, 0xffffff88, v6
	v_not_b32_e32 v7, 63
	v_cmp_lt_u32_e32 vcc, 63, v6
	s_mov_b32 s4, 0xfe5163ab
	v_mov_b32_e32 v11, 0
	v_cndmask_b32_e32 v7, 0, v7, vcc
	v_add_u32_e32 v6, v7, v6
	v_not_b32_e32 v7, 31
	v_cmp_lt_u32_e64 s[0:1], 31, v6
	s_nop 1
	v_cndmask_b32_e64 v8, 0, v7, s[0:1]
	v_add_u32_e32 v6, v8, v6
	v_cmp_lt_u32_e64 s[2:3], 31, v6
	s_nop 1
	v_cndmask_b32_e64 v7, 0, v7, s[2:3]
	v_add_u32_e32 v8, v7, v6
	v_and_b32_e32 v6, 0x7fffff, v5
	v_or_b32_e32 v22, 0x800000, v6
	v_mad_u64_u32 v[6:7], s[4:5], v22, s4, 0
	v_mov_b32_e32 v10, v7
	s_mov_b32 s4, 0x3c439041
	v_mad_u64_u32 v[12:13], s[4:5], v22, s4, v[10:11]
	v_mov_b32_e32 v10, v13
	s_mov_b32 s4, 0xdb629599
	v_mad_u64_u32 v[14:15], s[4:5], v22, s4, v[10:11]
	v_mov_b32_e32 v10, v15
	s_mov_b32 s4, 0xf534ddc0
	v_mad_u64_u32 v[16:17], s[4:5], v22, s4, v[10:11]
	v_mov_b32_e32 v10, v17
	s_mov_b32 s4, 0xfc2757d1
	v_mad_u64_u32 v[18:19], s[4:5], v22, s4, v[10:11]
	v_mov_b32_e32 v10, v19
	s_mov_b32 s4, 0x4e441529
	v_mad_u64_u32 v[20:21], s[4:5], v22, s4, v[10:11]
	v_mov_b32_e32 v10, v21
	s_mov_b32 s4, 0xa2f9836e
	v_mad_u64_u32 v[10:11], s[4:5], v22, s4, v[10:11]
	v_cndmask_b32_e32 v7, v20, v16, vcc
	v_cndmask_b32_e32 v10, v10, v18, vcc
	v_cndmask_b32_e32 v11, v11, v20, vcc
	v_cndmask_b32_e64 v13, v10, v7, s[0:1]
	v_cndmask_b32_e64 v10, v11, v10, s[0:1]
	v_cndmask_b32_e32 v11, v18, v14, vcc
	v_cndmask_b32_e64 v7, v7, v11, s[0:1]
	v_cndmask_b32_e64 v10, v10, v13, s[2:3]
	v_cndmask_b32_e64 v13, v13, v7, s[2:3]
	v_sub_u32_e32 v15, 32, v8
	v_alignbit_b32 v17, v10, v13, v15
	v_cmp_eq_u32_e64 s[4:5], 0, v8
	v_cndmask_b32_e32 v6, v14, v6, vcc
	s_nop 0
	v_cndmask_b32_e64 v8, v17, v10, s[4:5]
	v_cndmask_b32_e32 v10, v16, v12, vcc
	v_cndmask_b32_e64 v11, v11, v10, s[0:1]
	v_cndmask_b32_e64 v7, v7, v11, s[2:3]
	v_alignbit_b32 v12, v13, v7, v15
	v_cndmask_b32_e64 v12, v12, v13, s[4:5]
	v_bfe_u32 v17, v8, 29, 1
	v_cndmask_b32_e64 v6, v10, v6, s[0:1]
	v_alignbit_b32 v13, v8, v12, 30
	v_sub_u32_e32 v18, 0, v17
	v_cndmask_b32_e64 v6, v11, v6, s[2:3]
	v_xor_b32_e32 v13, v13, v18
	v_alignbit_b32 v10, v7, v6, v15
	v_cndmask_b32_e64 v7, v10, v7, s[4:5]
	v_ffbh_u32_e32 v11, v13
	v_alignbit_b32 v10, v12, v7, 30
	v_min_u32_e32 v11, 32, v11
	v_alignbit_b32 v6, v7, v6, 30
	v_xor_b32_e32 v10, v10, v18
	v_sub_u32_e32 v12, 31, v11
	v_xor_b32_e32 v6, v6, v18
	v_alignbit_b32 v13, v13, v10, v12
	v_alignbit_b32 v6, v10, v6, v12
	v_alignbit_b32 v7, v13, v6, 9
	v_ffbh_u32_e32 v10, v7
	v_min_u32_e32 v10, 32, v10
	v_lshrrev_b32_e32 v16, 29, v8
	v_not_b32_e32 v12, v10
	v_alignbit_b32 v6, v7, v6, v12
	v_lshlrev_b32_e32 v7, 31, v16
	v_or_b32_e32 v12, 0x33000000, v7
	v_add_lshl_u32 v10, v10, v11, 23
	v_lshrrev_b32_e32 v6, 9, v6
	v_sub_u32_e32 v10, v12, v10
	v_or_b32_e32 v7, 0.5, v7
	v_lshlrev_b32_e32 v11, 23, v11
	v_or_b32_e32 v6, v10, v6
	v_lshrrev_b32_e32 v10, 9, v13
	v_sub_u32_e32 v7, v7, v11
	v_or_b32_e32 v7, v10, v7
	s_mov_b32 s0, 0x3fc90fda
	v_mul_f32_e32 v10, 0x3fc90fda, v7
	v_fma_f32 v11, v7, s0, -v10
	v_fmamk_f32 v7, v7, 0x33a22168, v11
	v_fmac_f32_e32 v7, 0x3fc90fda, v6
	v_add_f32_e32 v6, v10, v7
	v_lshrrev_b32_e32 v7, 30, v8
	v_add_u32_e32 v7, v17, v7
.LBB0_6:
	s_andn2_saveexec_b64 s[0:1], s[10:11]
	s_cbranch_execz .LBB0_8
	s_mov_b32 s2, 0x3f22f983
	v_mul_f32_e64 v6, |v2|, s2
	v_rndne_f32_e32 v6, v6
	s_mov_b32 s2, 0xbfc90fda
	v_cvt_i32_f32_e32 v7, v6
	v_fma_f32 v8, v6, s2, |v2|
	v_fmamk_f32 v8, v6, 0xb3a22168, v8
	v_fmamk_f32 v6, v6, 0xa7c234c4, v8
.LBB0_8:
	s_or_b64 exec, exec, s[0:1]
	v_mul_f32_e32 v8, 0x53800000, v2
	s_brev_b32 s0, 18
	v_cmp_nlt_f32_e64 s[0:1], |v8|, s0
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_xor_b64 s[10:11], exec, s[2:3]
	s_cbranch_execz .LBB0_10
	v_and_b32_e32 v10, 0x7fffffff, v8
	v_lshrrev_b32_e32 v11, 23, v10
	v_add_u32_e32 v11, 0xffffff88, v11
	v_not_b32_e32 v12, 63
	v_cmp_lt_u32_e32 vcc, 63, v11
	v_and_b32_e32 v10, 0x7fffff, v10
	v_or_b32_e32 v25, 0x800000, v10
	v_cndmask_b32_e32 v12, 0, v12, vcc
	v_add_u32_e32 v11, v12, v11
	v_not_b32_e32 v12, 31
	v_cmp_lt_u32_e64 s[0:1], 31, v11
	s_mov_b32 s4, 0xfe5163ab
	s_nop 0
	v_cndmask_b32_e64 v13, 0, v12, s[0:1]
	v_add_u32_e32 v11, v13, v11
	v_cmp_lt_u32_e64 s[2:3], 31, v11
	v_mov_b32_e32 v13, 0
	s_nop 0
	v_cndmask_b32_e64 v12, 0, v12, s[2:3]
	v_add_u32_e32 v24, v12, v11
	v_mad_u64_u32 v[10:11], s[4:5], v25, s4, 0
	v_mov_b32_e32 v12, v11
	s_mov_b32 s4, 0x3c439041
	v_mad_u64_u32 v[14:15], s[4:5], v25, s4, v[12:13]
	v_mov_b32_e32 v12, v15
	s_mov_b32 s4, 0xdb629599
	v_mad_u64_u32 v[16:17], s[4:5], v25, s4, v[12:13]
	v_mov_b32_e32 v12, v17
	s_mov_b32 s4, 0xf534ddc0
	v_mad_u64_u32 v[18:19], s[4:5], v25, s4, v[12:13]
	v_mov_b32_e32 v12, v19
	s_mov_b32 s4, 0xfc2757d1
	v_mad_u64_u32 v[20:21], s[4:5], v25, s4, v[12:13]
	v_mov_b32_e32 v12, v21
	s_mov_b32 s4, 0x4e441529
	v_mad_u64_u32 v[22:23], s[4:5], v25, s4, v[12:13]
	v_mov_b32_e32 v12, v23
	s_mov_b32 s4, 0xa2f9836e
	v_mad_u64_u32 v[12:13], s[4:5], v25, s4, v[12:13]
	v_cndmask_b32_e32 v11, v22, v18, vcc
	v_cndmask_b32_e32 v12, v12, v20, vcc
	v_cndmask_b32_e32 v13, v13, v22, vcc
	v_cndmask_b32_e64 v15, v12, v11, s[0:1]
	v_cndmask_b32_e64 v12, v13, v12, s[0:1]
	v_cndmask_b32_e32 v13, v20, v16, vcc
	v_cndmask_b32_e64 v11, v11, v13, s[0:1]
	v_cndmask_b32_e32 v14, v18, v14, vcc
	v_cndmask_b32_e64 v12, v12, v15, s[2:3]
	v_cndmask_b32_e64 v15, v15, v11, s[2:3]
	v_sub_u32_e32 v17, 32, v24
	v_cndmask_b32_e64 v13, v13, v14, s[0:1]
	v_alignbit_b32 v19, v12, v15, v17
	v_cmp_eq_u32_e64 s[4:5], 0, v24
	v_cndmask_b32_e64 v11, v11, v13, s[2:3]
	v_alignbit_b32 v18, v15, v11, v17
	v_cndmask_b32_e64 v12, v19, v12, s[4:5]
	v_cndmask_b32_e32 v10, v16, v10, vcc
	v_cndmask_b32_e64 v15, v18, v15, s[4:5]
	v_bfe_u32 v20, v12, 29, 1
	v_cndmask_b32_e64 v10, v14, v10, s[0:1]
	v_alignbit_b32 v18, v12, v15, 30
	v_sub_u32_e32 v21, 0, v20
	v_cndmask_b32_e64 v10, v13, v10, s[2:3]
	v_xor_b32_e32 v18, v18, v21
	v_alignbit_b32 v13, v11, v10, v17
	v_cndmask_b32_e64 v11, v13, v11, s[4:5]
	v_ffbh_u32_e32 v14, v18
	v_alignbit_b32 v13, v15, v11, 30
	v_min_u32_e32 v14, 32, v14
	v_alignbit_b32 v10, v11, v10, 30
	v_xor_b32_e32 v13, v13, v21
	v_sub_u32_e32 v15, 31, v14
	v_xor_b32_e32 v10, v10, v21
	v_alignbit_b32 v16, v18, v13, v15
	v_alignbit_b32 v10, v13, v10, v15
	v_alignbit_b32 v11, v16, v10, 9
	v_ffbh_u32_e32 v13, v11
	v_min_u32_e32 v13, 32, v13
	v_lshrrev_b32_e32 v19, 29, v12
	v_not_b32_e32 v15, v13
	v_alignbit_b32 v10, v11, v10, v15
	v_lshlrev_b32_e32 v11, 31, v19
	v_or_b32_e32 v15, 0x33000000, v11
	v_add_lshl_u32 v13, v13, v14, 23
	v_lshrrev_b32_e32 v10, 9, v10
	v_sub_u32_e32 v13, v15, v13
	v_or_b32_e32 v11, 0.5, v11
	v_lshlrev_b32_e32 v14, 23, v14
	v_or_b32_e32 v10, v13, v10
	v_lshrrev_b32_e32 v13, 9, v16
	v_sub_u32_e32 v11, v11, v14
	v_or_b32_e32 v11, v13, v11
	s_mov_b32 s0, 0x3fc90fda
	v_mul_f32_e32 v13, 0x3fc90fda, v11
	v_fma_f32 v14, v11, s0, -v13
	v_fmamk_f32 v11, v11, 0x33a22168, v14
	v_fmac_f32_e32 v11, 0x3fc90fda, v10
	v_add_f32_e32 v10, v13, v11
	v_lshrrev_b32_e32 v11, 30, v12
	v_add_u32_e32 v11, v20, v11
.LBB0_10:
	s_andn2_saveexec_b64 s[0:1], s[10:11]
	s_cbranch_execz .LBB0_12
	s_mov_b32 s2, 0x3f22f983
	v_mul_f32_e64 v10, |v8|, s2
	v_rndne_f32_e32 v10, v10
	s_mov_b32 s2, 0xbfc90fda
	v_cvt_i32_f32_e32 v11, v10
	v_fma_f32 v12, v10, s2, |v8|
	v_fmamk_f32 v12, v10, 0xb3a22168, v12
	v_fmamk_f32 v10, v10, 0xa7c234c4, v12
.LBB0_12:
	s_or_b64 exec, exec, s[0:1]
	s_mov_b32 s0, 0x3f200000
	v_cmp_nlt_f32_e64 s[0:1], |v2|, s0
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_xor_b64 s[0:1], exec, s[2:3]
	s_cbranch_execz .LBB0_14
	v_add_f32_e64 v9, |v2|, |v2|
	v_mul_f32_e32 v12, 0x3fb8aa3b, v9
	s_mov_b32 s2, 0x3fb8aa3b
	v_rndne_f32_e32 v13, v12
	v_sub_f32_e32 v14, v12, v13
	v_fma_f32 v12, v9, s2, -v12
	v_fmamk_f32 v12, v9, 0x32a5705f, v12
	v_add_f32_e32 v12, v14, v12
	v_exp_f32_e32 v12, v12
	v_cvt_i32_f32_e32 v13, v13
	s_mov_b32 s2, 0xc2ce8ed0
	v_cmp_ngt_f32_e32 vcc, s2, v9
	s_mov_b32 s2, 0x42b17218
	v_ldexp_f32 v12, v12, v13
	v_cndmask_b32_e32 v12, 0, v12, vcc
	v_mov_b32_e32 v13, 0x7f800000
	v_cmp_nlt_f32_e32 vcc, s2, v9
	s_nop 1
	v_cndmask_b32_e32 v9, v13, v12, vcc
	v_add_f32_e32 v9, 1.0, v9
	v_rcp_f32_e32 v9, v9
	s_nop 0
	v_fma_f32 v12, v9, -2.0, 1.0
.LBB0_14:
	s_andn2_saveexec_b64 s[0:1], s[0:1]
	v_mov_b32_e32 v12, 0x3ca908c9
	v_fmac_f32_e32 v12, 0xbbbac73d, v9
	v_fmaak_f32 v12, v9, v12, 0xbd5c1c4e
	v_fmaak_f32 v12, v9, v12, 0x3e088382
	v_fmaak_f32 v12, v9, v12, 0xbeaaaa99
	v_mul_f32_e64 v12, |v2|, v12
	v_fma_f32 v12, v9, v12, |v2|
	s_or_b64 exec, exec, s[0:1]
	v_max_f32_e64 v9, |v2|, |v2|
	s_waitcnt vmcnt(0)
	v_max_f32_e64 v13, |v3|, |v3|
	v_min_f32_e32 v14, v13, v9
	v_max_f32_e32 v9, v13, v9
	v_frexp_mant_f32_e32 v13, v9
	v_rcp_f32_e32 v13, v13
	v_frexp_exp_i32_f32_e32 v9, v9
	v_frexp_exp_i32_f32_e32 v15, v14
	v_frexp_mant_f32_e32 v14, v14
	v_mul_f32_e32 v13, v14, v13
	v_sub_u32_e32 v9, v15, v9
	v_ldexp_f32 v9, v13, v9
	v_mul_f32_e32 v13, v9, v9
	v_mov_b32_e32 v14, 0xbc7a590c
	v_fmac_f32_e32 v14, 0x3b2d2a58, v13
	v_fmaak_f32 v14, v13, v14, 0x3d29fb3f
	v_fmaak_f32 v14, v13, v14, 0xbd97d4d7
	v_fmaak_f32 v14, v13, v14, 0x3dd931b2
	v_fmaak_f32 v14, v13, v14, 0xbe1160e6
	v_fmaak_f32 v14, v13, v14, 0x3e4cb8bf
	v_fmaak_f32 v14, v13, v14, 0xbeaaaa62
	s_brev_b32 s2, -2
	v_mul_f32_e32 v14, v13, v14
	v_cmp_ngt_f32_e64 s[0:1], |v2|, |v3|
	s_and_saveexec_b64 s[4:5], s[0:1]
	s_xor_b64 s[0:1], exec, s[4:5]
	v_bfi_b32 v13, s2, 0, v2
	v_cmp_eq_f32_e64 vcc, |v2|, |v3|
	s_nop 1
	v_cndmask_b32_e32 v13, v2, v13, vcc
	s_or_saveexec_b64 s[0:1], s[0:1]
	v_fmac_f32_e32 v9, v9, v14
	s_xor_b64 exec, exec, s[0:1]
	s_cbranch_execz .LBB0_24
	v_and_b32_e32 v13, 0x7fffffff, v3
	v_cvt_f64_f32_e32 v[14:15], v5
	v_cvt_f64_f32_e32 v[16:17], v13
	v_frexp_mant_f32_e64 v13, |v3|
	v_frexp_exp_i32_f64_e32 v18, v[14:15]
	v_frexp_mant_f32_e64 v14, |v2|
	v_ldexp_f32 v13, v13, 1
	v_ldexp_f32 v15, v14, 12
	v_rcp_f32_e32 v14, v13
	v_frexp_exp_i32_f64_e32 v16, v[16:17]
	v_sub_u32_e32 v17, v18, v16
	v_cmp_lt_i32_e32 vcc, 12, v17
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_23
	s_mov_b64 s[4:5], 0
.LBB0_21:
	v_mul_f32_e32 v18, v14, v15
	v_rndne_f32_e32 v18, v18
	v_fma_f32 v15, -v18, v13, v15
	v_add_f32_e32 v18, v13, v15
	v_cmp_gt_f32_e32 vcc, 0, v15
	s_nop 1
	v_cndmask_b32_e32 v15, v15, v18, vcc
	v_cmp_gt_u32_e32 vcc, 25, v17
	v_ldexp_f32 v15, v15, 12
	s_or_b64 s[4:5], vcc, s[4:5]
	v_add_u32_e32 v17, -12, v17
	s_andn2_b64 exec, exec, s[4:5]
	s_cbranch_execnz .LBB0_21
	s_or_b64 exec, exec, s[4:5]
.LBB0_23:
	s_or_b64 exec, exec, s[2:3]
	v_add_u32_e32 v17, -11, v17
	v_ldexp_f32 v15, v15, v17
	v_mul_f32_e32 v14, v14, v15
	v_rndne_f32_e32 v14, v14
	v_fma_f32 v14, -v14, v13, v15
	v_add_f32_e32 v13, v13, v14
	v_cmp_gt_f32_e32 vcc, 0, v14
	v_add_u32_e32 v16, -1, v16
	v_sub_f32_e32 v9, 0x3fc90fdb, v9
	v_cndmask_b32_e32 v13, v14, v13, vcc
	v_ldexp_f32 v13, v13, v16
	v_and_b32_e32 v14, 0x80000000, v2
	v_xor_b32_e32 v13, v14, v13
.LBB0_24:
	s_or_b64 exec, exec, s[0:1]
	v_mov_b32_e32 v14, 0x3f490fdb
	v_mov_b32_e32 v15, 0x4016cbe4
	v_cmp_gt_f32_e32 vcc, 0, v3
	s_movk_i32 s19, 0x204
	v_cmp_gt_i32_e64 s[0:1], 0, v3
	v_cndmask_b32_e32 v14, v14, v15, vcc
	v_mov_b32_e32 v15, 0x40490fdb
	v_sub_f32_e32 v16, 0x40490fdb, v9
	v_cmp_class_f32_e64 s[2:3], v2, s19
	v_cmp_class_f32_e64 s[4:5], v3, s19
	v_cndmask_b32_e64 v15, 0, v15, s[0:1]
	v_cndmask_b32_e32 v9, v9, v16, vcc
	v_cmp_eq_f32_e32 vcc, 0, v2
	v_mov_b32_e32 v28, 0x7fc00000
	v_mov_b32_e32 v31, 0x7f800000
	v_cndmask_b32_e32 v9, v9, v15, vcc
	s_and_b64 vcc, s[2:3], s[4:5]
	v_cndmask_b32_e32 v9, v9, v14, vcc
	v_cmp_o_f32_e32 vcc, v3, v2
	s_brev_b32 s9, -2
	s_mov_b32 s18, 0x3f2aaaab
	v_cndmask_b32_e32 v9, v28, v9, vcc
	v_cmp_neq_f32_e32 vcc, 1.0, v3
	s_mov_b32 s17, 0x3f317218
	s_mov_b32 s20, 0x42b17218
	v_cndmask_b32_e32 v29, 1.0, v2, vcc
	v_cmp_neq_f32_e32 vcc, 0, v29
	v_cmp_gt_f32_e64 s[0:1], 0, v29
	v_trunc_f32_e32 v15, v29
	v_cndmask_b32_e32 v30, 1.0, v3, vcc
	v_cmp_eq_f32_e32 vcc, 0, v30
	s_xor_b64 s[0:1], s[0:1], vcc
	v_cndmask_b32_e64 v14, v31, 0, s[0:1]
	v_cmp_eq_f32_e64 s[0:1], v15, v29
	v_mul_f32_e32 v15, 0.5, v29
	v_trunc_f32_e32 v16, v15
	v_cmp_neq_f32_e64 s[2:3], v16, v15
	s_and_b64 s[2:3], s[0:1], s[2:3]
	v_cmp_lt_f32_e64 s[14:15], |v30|, 1.0
	v_cndmask_b32_e64 v15, 0, v30, s[2:3]
	v_bfi_b32 v32, s9, v14, v15
	v_cvt_f64_f32_e64 v[14:15], |v30|
	v_frexp_exp_i32_f64_e32 v14, v[14:15]
	v_frexp_mant_f32_e64 v15, |v30|
	v_cmp_gt_f32_e64 s[4:5], s18, v15
	s_mov_b32 s16, 0x7f800000
	v_cmp_class_f32_e64 s[12:13], v30, s19
	v_subbrev_co_u32_e64 v14, s[10:11], 0, v14, s[4:5]
	v_cvt_f32_i32_e32 v17, v14
	v_cmp_neq_f32_e64 s[10:11], v29, |v29|
	s_or_b64 vcc, vcc, s[12:13]
	v_bfi_b32 v9, s9, v9, v2
	v_mul_f32_e32 v14, 0x3f317218, v17
	v_fma_f32 v16, v17, s17, -v14
	v_fmac_f32_e32 v16, 0xb102e308, v17
	v_cndmask_b32_e64 v17, 1.0, 2.0, s[4:5]
	v_mul_f32_e32 v15, v15, v17
	v_add_f32_e32 v17, 1.0, v15
	v_rcp_f32_e32 v26, v17
	v_add_f32_e32 v18, -1.0, v17
	v_add_f32_e32 v19, -1.0, v15
	v_sub_f32_e32 v18, v15, v18
	v_mul_f32_e32 v15, v19, v26
	v_mul_f32_e32 v20, v17, v15
	v_fma_f32 v22, v15, v17, -v20
	v_fmac_f32_e32 v22, v15, v18
	v_add_f32_e32 v18, v20, v22
	v_sub_f32_e32 v21, v19, v18
	v_pk_add_f32 v[24:25], v[18:19], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v23, v18
	v_pk_add_f32 v[18:19], v[24:25], v[22:23] neg_lo:[0,1] neg_hi:[0,1]
	s_nop 0
	v_add_f32_e32 v17, v18, v19
	v_add_f32_e32 v17, v21, v17
	v_mul_f32_e32 v19, v26, v17
	v_add_f32_e32 v18, v15, v19
	v_sub_f32_e32 v15, v18, v15
	v_mul_f32_e32 v21, v18, v18
	v_sub_f32_e32 v33, v19, v15
	v_add_f32_e32 v15, v33, v33
	v_fma_f32 v19, v18, v18, -v21
	v_fmac_f32_e32 v19, v18, v15
	v_add_f32_e32 v20, v21, v19
	v_sub_f32_e32 v15, v20, v21
	v_sub_f32_e32 v15, v19, v15
	v_mov_b32_e32 v19, 0x3e91f4c4
	v_fmac_f32_e32 v19, 0x3e76c4e1, v20
	v_fmaak_f32 v19, v20, v19, 0x3ecccdef
	v_mul_f32_e32 v21, v20, v19
	v_fma_f32 v22, v20, v19, -v21
	v_fmac_f32_e32 v22, v15, v19
	v_add_f32_e32 v24, v21, v22
	v_add_f32_e32 v23, 0x3f2aaaaa, v24
	v_sub_f32_e32 v19, v24, v21
	v_sub_f32_e32 v19, v22, v19
	v_add_f32_e32 v21, 0xbf2aaaaa, v23
	v_add_f32_e32 v19, 0x31739010, v19
	v_sub_f32_e32 v21, v24, v21
	v_pk_mul_f32 v[24:25], v[18:19], v[20:21]
	v_pk_add_f32 v[26:27], v[18:19], v[20:21]
	v_fma_f32 v22, v20, v18, -v24
	v_fmac_f32_e32 v22, v20, v33
	v_mov_b32_e32 v25, v27
	v_fmac_f32_e32 v22, v15, v18
	v_ldexp_f32 v17, v18, 1
	v_pk_add_f32 v[18:19], v[24:25], v[22:23]
	v_ldexp_f32 v26, v33, 1
	v_pk_mul_f32 v[20:21], v[18:19], v[18:19] op_sel:[0,1] op_sel_hi:[1,0]
	v_sub_f32_e32 v15, v18, v24
	v_sub_f32_e32 v21, v23, v19
	v_sub_f32_e32 v15, v22, v15
	v_add_f32_e32 v21, v27, v21
	v_fma_f32 v22, v18, v19, -v20
	v_fmac_f32_e32 v22, v18, v21
	v_fmac_f32_e32 v22, v15, v19
	v_add_f32_e32 v15, v20, v22
	v_pk_add_f32 v[18:19], v[14:15], v[16:17]
	v_mov_b32_e32 v24, v15
	v_mov_b32_e32 v25, v19
	v_mov_b32_e32 v21, v17
	v_pk_add_f32 v[20:21], v[24:25], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v23, v15
	v_pk_add_f32 v[20:21], v[22:23], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v17, v18
	v_add_f32_e32 v15, v26, v20
	v_add_f32_e32 v15, v15, v21
	v_pk_add_f32 v[20:21], v[18:19], v[14:15] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[22:23], v[18:19], v[14:15]
	v_mov_b32_e32 v14, v15
	v_mov_b32_e32 v21, v23
	v_pk_add_f32 v[24:25], v[16:17], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[16:17], v[16:17], v[20:21]
	v_mov_b32_e32 v15, v18
	v_pk_add_f32 v[20:21], v[16:17], v[18:19] op_sel:[1,0] op_sel_hi:[0,1] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[26:27], v[22:23], v[20:21] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v22, v23
	v_mov_b32_e32 v23, v17
	v_pk_mov_b32 v[20:21], v[18:19], v[20:21] op_sel:[1,0]
	v_mov_b32_e32 v26, v24
	v_pk_add_f32 v[20:21], v[22:23], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v25, v17
	v_pk_add_f32 v[14:15], v[14:15], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	s_nop 0
	v_pk_add_f32 v[18:19], v[26:27], v[14:15]
	s_nop 0
	v_pk_add_f32 v[20:21], v[18:19], v[18:19] op_sel:[0,1] op_sel_hi:[1,0]
	s_nop 0
	v_pk_add_f32 v[16:17], v[16:17], v[20:21] op_sel:[1,0] op_sel_hi:[0,1]
	v_mov_b32_e32 v19, v16
	v_pk_add_f32 v[22:23], v[18:19], v[24:25] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v15, v20
	v_sub_f32_e32 v17, v18, v22
	v_pk_add_f32 v[14:15], v[14:15], v[22:23] neg_lo:[0,1] neg_hi:[0,1]
	v_sub_f32_e32 v17, v24, v17
	v_add_f32_e32 v14, v14, v17
	v_add_f32_e32 v14, v14, v15
	v_add_f32_e32 v15, v16, v14
	v_mul_f32_e32 v17, v29, v15
	v_sub_f32_e32 v16, v15, v16
	v_sub_f32_e32 v14, v14, v16
	v_fma_f32 v15, v29, v15, -v17
	v_fmac_f32_e32 v15, v29, v14
	v_add_f32_e32 v14, v17, v15
	v_cmp_class_f32_e64 s[4:5], v17, s19
	v_mov_b32_e32 v18, 0x37000000
	v_mov_b32_e32 v23, 0xbe2aaa9d
	v_cndmask_b32_e64 v16, v14, v17, s[4:5]
	v_cmp_eq_f32_e64 s[4:5], s20, v16
	v_sub_f32_e32 v14, v14, v17
	v_sub_f32_e32 v14, v15, v14
	v_cndmask_b32_e64 v18, 0, v18, s[4:5]
	v_sub_f32_e32 v19, v16, v18
	s_mov_b32 s4, 0x3fb8aa3b
	v_mul_f32_e32 v20, 0x3fb8aa3b, v19
	v_fma_f32 v21, v19, s4, -v20
	v_rndne_f32_e32 v22, v20
	v_fmamk_f32 v21, v19, 0x32a5705f, v21
	v_sub_f32_e32 v20, v20, v22
	v_add_f32_e32 v20, v20, v21
	v_exp_f32_e32 v20, v20
	v_cvt_i32_f32_e32 v21, v22
	s_xor_b64 s[4:5], s[10:11], s[14:15]
	v_cndmask_b32_e64 v22, v31, 0, s[4:5]
	v_cmp_neq_f32_e64 s[4:5], |v30|, 1.0
	v_ldexp_f32 v20, v20, v21
	v_cndmask_b32_e64 v15, 1.0, v30, s[2:3]
	v_cndmask_b32_e64 v22, 1.0, v22, s[4:5]
	s_mov_b32 s4, 0xc2ce8ed0
	v_cmp_ngt_f32_e64 s[4:5], s4, v19
	v_bfi_b32 v21, s9, v12, v2
	v_lshlrev_b32_e32 v12, 30, v11
	v_cndmask_b32_e64 v20, 0, v20, s[4:5]
	v_cmp_nlt_f32_e64 s[4:5], s20, v19
	v_and_b32_e32 v11, 1, v11
	v_and_b32_e32 v12, 0x80000000, v12
	v_cndmask_b32_e64 v19, v31, v20, s[4:5]
	v_cmp_neq_f32_e64 s[4:5], |v16|, s16
	v_mov_b32_e32 v17, 0x3d2aabf7
	s_mov_b32 s2, 0x800000
	v_cndmask_b32_e64 v14, 0, v14, s[4:5]
	v_add_f32_e32 v14, v18, v14
	v_fma_f32 v14, v19, v14, v19
	v_cmp_class_f32_e64 s[4:5], v19, s19
	v_mov_b32_e32 v18, 0xbf000004
	v_rsq_f32_e32 v24, v3
	v_cndmask_b32_e64 v14, v14, v19, s[4:5]
	v_bfi_b32 v14, s9, v14, v15
	v_cndmask_b32_e64 v15, v28, v14, s[0:1]
	v_cmp_gt_f32_e64 s[0:1], 0, v30
	v_mov_b32_e32 v19, 0x3c0881c4
	v_sqrt_f32_e32 v25, v3
	v_cndmask_b32_e64 v14, v14, v15, s[0:1]
	v_cmp_class_f32_e64 s[0:1], v29, s19
	v_mov_b32_e32 v15, 0xbab64f3b
	s_nop 0
	v_cndmask_b32_e64 v14, v14, v22, s[0:1]
	v_cndmask_b32_e32 v14, v14, v32, vcc
	v_cmp_o_f32_e32 vcc, v30, v29
	s_movk_i32 s0, 0x1f8
	s_nop 0
	v_cndmask_b32_e32 v20, v28, v14, vcc
	v_mul_f32_e32 v14, v10, v10
	v_fmamk_f32 v16, v14, 0x37d75334, v15
	v_fmaak_f32 v16, v14, v16, 0x3d2aabf7
	v_fmamk_f32 v22, v14, 0xb94c1982, v19
	v_fmaak_f32 v16, v14, v16, 0xbf000004
	v_fmaak_f32 v22, v14, v22, 0xbe2aaa9d
	v_fma_f32 v16, v14, v16, 1.0
	v_mul_f32_e32 v14, v14, v22
	v_fmac_f32_e32 v10, v10, v14
	v_cmp_eq_u32_e32 vcc, 0, v11
	v_mul_f32_e32 v11, v6, v6
	v_fmac_f32_e32 v19, 0xb94c1982, v11
	v_cndmask_b32_e64 v10, -v10, v16, vcc
	v_fmac_f32_e32 v15, 0x37d75334, v11
	v_xor_b32_e32 v10, v12, v10
	v_cmp_class_f32_e64 vcc, v8, s0
	v_fmac_f32_e32 v23, v11, v19
	v_fmac_f32_e32 v17, v11, v15
	v_cndmask_b32_e32 v8, v28, v10, vcc
	v_lshlrev_b32_e32 v10, 30, v7
	v_and_b32_e32 v7, 1, v7
	v_mul_f32_e32 v12, v11, v23
	v_fmac_f32_e32 v18, v11, v17
	v_fmac_f32_e32 v6, v6, v12
	v_fma_f32 v11, v11, v18, 1.0
	v_cmp_eq_u32_e32 vcc, 0, v7
	v_bfi_b32 v23, s9, v4, v2
	v_and_b32_e32 v10, 0x80000000, v10
	v_cndmask_b32_e32 v6, v11, v6, vcc
	v_cmp_gt_f32_e32 vcc, s2, v3
	v_xor_b32_e32 v5, v5, v10
	v_xor_b32_e32 v5, v5, v6
	v_cndmask_b32_e64 v4, 0, 32, vcc
	v_ldexp_f32 v4, v3, v4
	v_log_f32_e32 v4, v4
	v_xor_b32_e32 v5, v5, v2
	v_cmp_class_f32_e64 s[0:1], v2, s0
	s_mov_b32 s2, 0x3f317217
	v_not_b32_e32 v7, 63
	v_cndmask_b32_e64 v22, v28, v5, s[0:1]
	v_mul_f32_e32 v5, 0x3f317217, v4
	v_fma_f32 v6, v4, s2, -v5
	v_fmamk_f32 v6, v4, 0x3377d1cf, v6
	v_add_f32_e32 v5, v5, v6
	v_cmp_lt_f32_e64 s[2:3], |v4|, s16
	s_nop 1
	v_cndmask_b32_e64 v4, v4, v5, s[2:3]
	v_mov_b32_e32 v5, 0x41b17218
	v_cndmask_b32_e32 v5, 0, v5, vcc
	v_sub_f32_e32 v26, v4, v5
	v_mul_f32_e32 v4, 0x3fb8aa3b, v2
	s_mov_b32 s2, 0xc2fc0000
	v_mov_b32_e32 v5, 0x42800000
	v_cmp_gt_f32_e32 vcc, s2, v4
	s_nop 1
	v_cndmask_b32_e32 v5, 0, v5, vcc
	v_add_f32_e32 v4, v4, v5
	v_div_scale_f32 v5, s[2:3], v3, v3, v2
	v_exp_f32_e32 v4, v4
	v_rcp_f32_e32 v6, v5
	v_cndmask_b32_e32 v7, 0, v7, vcc
	v_cmp_o_f32_e64 s[2:3], v3, v3
	v_ldexp_f32 v27, v4, v7
	v_fma_f32 v4, -v5, v6, 1.0
	v_fmac_f32_e32 v6, v4, v6
	v_div_scale_f32 v4, vcc, v2, v3, v2
	v_mul_f32_e32 v7, v4, v6
	v_fma_f32 v10, -v5, v7, v4
	v_fmac_f32_e32 v7, v10, v6
	v_fma_f32 v4, -v5, v7, v4
	v_div_fmas_f32 v4, v4, v6, v7
	v_add_f32_e32 v6, 1.0, v3
	v_div_fixup_f32 v29, v4, v3, v2
	v_add_f32_e32 v4, -1.0, v6
	v_sub_f32_e32 v5, v4, v6
	v_add_f32_e32 v5, 1.0, v5
	v_sub_f32_e32 v4, v3, v4
	v_cmp_neq_f32_e32 vcc, 0, v3
	s_and_b64 s[0:1], s[2:3], s[0:1]
	v_add_f32_e32 v7, v4, v5
	v_cvt_f64_f32_e32 v[4:5], v6
	s_and_b64 vcc, s[0:1], vcc
	v_frexp_exp_i32_f64_e32 v4, v[4:5]
	v_frexp_mant_f32_e32 v5, v6
	v_cndmask_b32_e32 v30, v28, v13, vcc
	v_cmp_gt_f32_e32 vcc, s18, v5
	s_mov_b32 s0, 0x33800000
	s_nop 0
	v_subbrev_co_u32_e32 v5, vcc, 0, v4, vcc
	v_cvt_f32_i32_e32 v4, v5
	v_sub_u32_e32 v5, 0, v5
	v_ldexp_f32 v6, v6, v5
	v_add_f32_e32 v13, -1.0, v6
	v_ldexp_f32 v5, v7, v5
	v_add_f32_e32 v7, 1.0, v13
	v_sub_f32_e32 v7, v6, v7
	v_add_f32_e32 v14, v5, v7
	v_add_f32_e32 v7, 1.0, v6
	v_add_f32_e32 v10, -1.0, v7
	v_sub_f32_e32 v6, v6, v10
	v_add_f32_e32 v5, v5, v6
	v_add_f32_e32 v16, v7, v5
	v_rcp_f32_e32 v17, v16
	v_sub_f32_e32 v6, v16, v7
	v_add_f32_e32 v7, v13, v14
	v_sub_f32_e32 v5, v5, v6
	v_mul_f32_e32 v18, v7, v17
	v_mul_f32_e32 v10, v16, v18
	v_fma_f32 v12, v18, v16, -v10
	v_fmac_f32_e32 v12, v18, v5
	v_add_f32_e32 v6, v10, v12
	v_sub_f32_e32 v11, v7, v6
	v_sub_f32_e32 v13, v7, v13
	v_sub_f32_e32 v19, v14, v13
	v_pk_add_f32 v[14:15], v[6:7], v[10:11] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v13, v6
	v_pk_add_f32 v[6:7], v[14:15], v[12:13] neg_lo:[0,1] neg_hi:[0,1]
	v_cmp_neq_f32_e32 vcc, s16, v3
	v_add_f32_e32 v7, v19, v7
	v_add_f32_e32 v14, v6, v7
	v_add_f32_e32 v7, v11, v14
	v_mul_f32_e32 v6, v17, v7
	v_add_f32_e32 v19, v18, v6
	v_sub_f32_e32 v10, v19, v18
	v_mul_f32_e32 v12, v16, v6
	v_sub_f32_e32 v18, v6, v10
	v_fma_f32 v10, v6, v16, -v12
	v_fmac_f32_e32 v10, v6, v5
	v_add_f32_e32 v6, v12, v10
	v_sub_f32_e32 v13, v7, v6
	v_sub_f32_e32 v5, v11, v7
	v_add_f32_e32 v5, v14, v5
	v_pk_add_f32 v[14:15], v[6:7], v[12:13] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v11, v6
	v_pk_add_f32 v[6:7], v[14:15], v[10:11] neg_lo:[0,1] neg_hi:[0,1]
	s_nop 0
	v_add_f32_e32 v5, v5, v7
	v_add_f32_e32 v5, v6, v5
	v_add_f32_e32 v5, v13, v5
	v_mul_f32_e32 v5, v17, v5
	v_add_f32_e32 v5, v18, v5
	v_add_f32_e32 v6, v19, v5
	v_mul_f32_e32 v10, v6, v6
	v_mov_b32_e32 v7, 0x3ecc95a3
	v_sub_f32_e32 v11, v6, v19
	v_fmac_f32_e32 v7, 0x3e9b6dac, v10
	v_sub_f32_e32 v5, v5, v11
	v_fmaak_f32 v7, v10, v7, 0x3f2aaada
	v_ldexp_f32 v11, v6, 1
	v_ldexp_f32 v12, v5, 1
	v_mul_f32_e32 v5, v6, v10
	v_mov_b32_e32 v6, 0x3f317218
	v_pk_mul_f32 v[6:7], v[4:5], v[6:7]
	s_nop 0
	v_fma_f32 v10, v4, s17, -v6
	v_fmac_f32_e32 v10, 0xb102e308, v4
	v_pk_add_f32 v[4:5], v[6:7], v[10:11]
	s_nop 0
	v_sub_f32_e32 v11, v5, v11
	v_sub_f32_e32 v11, v7, v11
	v_add_f32_e32 v13, v12, v11
	v_mov_b32_e32 v12, v6
	v_pk_add_f32 v[6:7], v[4:5], v[6:7] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[14:15], v[4:5], v[12:13]
	v_mov_b32_e32 v11, v4
	v_mov_b32_e32 v7, v15
	v_pk_add_f32 v[16:17], v[10:11], v[6:7] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[6:7], v[10:11], v[6:7]
	v_mov_b32_e32 v12, v13
	v_pk_add_f32 v[10:11], v[6:7], v[4:5] op_sel:[1,0] op_sel_hi:[0,1] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[18:19], v[14:15], v[10:11] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v14, v15
	v_mov_b32_e32 v15, v7
	v_pk_mov_b32 v[10:11], v[4:5], v[10:11] op_sel:[1,0]
	v_mov_b32_e32 v13, v4
	v_pk_add_f32 v[10:11], v[14:15], v[10:11] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v18, v16
	v_pk_add_f32 v[4:5], v[12:13], v[10:11] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v17, v7
	v_pk_add_f32 v[10:11], v[18:19], v[4:5]
	s_nop 0
	v_pk_add_f32 v[12:13], v[10:11], v[10:11] op_sel:[0,1] op_sel_hi:[1,0]
	s_nop 0
	v_pk_add_f32 v[6:7], v[6:7], v[12:13] op_sel:[1,0] op_sel_hi:[0,1]
	v_mov_b32_e32 v11, v6
	v_pk_add_f32 v[14:15], v[10:11], v[16:17] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v5, v12
	v_sub_f32_e32 v7, v10, v14
	v_pk_add_f32 v[4:5], v[4:5], v[14:15] neg_lo:[0,1] neg_hi:[0,1]
	v_sub_f32_e32 v7, v16, v7
	v_add_f32_e32 v4, v4, v7
	v_add_f32_e32 v4, v4, v5
	v_add_f32_e32 v4, v6, v4
	v_cndmask_b32_e32 v4, v31, v4, vcc
	v_cmp_ngt_f32_e32 vcc, -1.0, v3
	v_mov_b32_e32 v5, 0xff800000
	s_nop 0
	v_cndmask_b32_e32 v4, v28, v4, vcc
	v_cmp_neq_f32_e32 vcc, -1.0, v3
	s_nop 1
	v_cndmask_b32_e32 v4, v5, v4, vcc
	v_bfi_b32 v5, s9, v3, v2
	s_ashr_i32 s9, s8, 31
	v_cmp_lt_f32_e64 vcc, |v3|, s0
	s_lshl_b64 s[0:1], s[8:9], 2
	s_add_u32 s0, s6, s0
	v_cndmask_b32_e32 v4, v4, v3, vcc
	v_lshl_add_u64 v[2:3], s[6:7], 0, v[0:1]
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v29, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_lshl_b32 s0, s8, 1
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v27, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 3
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v26, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_lshl_b32 s0, s8, 2
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v25, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 5
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v24, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 6
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v23, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 7
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v22, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_lshl_b32 s0, s8, 3
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v8, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 9
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v21, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 10
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v20, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 11
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v9, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 12
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v30, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 13
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	global_store_dword v[2:3], v4, off
	global_store_dword v[0:1], v5, off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel functions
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
		.amdhsa_next_free_vgpr 34
		.amdhsa_next_free_sgpr 21
		.amdhsa_accum_offset 36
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
	.size	functions, .Lfunc_end0-functions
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
    .name:           functions
    .private_segment_fixed_size: 0
    .sgpr_count:     27
    .sgpr_spill_count: 0
    .symbol:         functions.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     34
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
