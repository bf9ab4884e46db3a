; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 4096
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
	v_lshrrev_b32_e32 v1, 3, v0
	v_lshlrev_b32_e32 v10, 2, v0
	v_or_b32_e32 v2, s11, v1
	s_lshl_b32 s28, s17, 5
	s_mov_b64 s[20:21], s[6:7]
	v_or_b32_e32 v4, 16, v1
	v_and_b32_e32 v11, 28, v10
	v_or_b32_e32 v3, 8, v2
	v_or_b32_e32 v6, 24, v2
	s_mul_i32 s6, s10, s11
	v_cmp_gt_i32_e64 s[0:1], s8, v2
	s_cmp_gt_i32 s10, 0
	v_mul_lo_u32 v2, s10, v1
	s_mov_b64 s[24:25], s[2:3]
	v_or_b32_e32 v5, s11, v4
	v_cmp_gt_i32_e64 s[2:3], s8, v3
	s_cselect_b64 s[22:23], -1, 0
	s_lshl_b32 s7, s10, 3
	v_add3_u32 v2, v2, v11, s6
	v_xor_b32_e32 v3, 0x108, v10
	v_cmp_gt_i32_e64 s[14:15], s8, v5
	v_add_u32_e32 v5, s7, v2
	v_sub_u32_e32 v3, v3, v10
	v_or_b32_e32 v7, s28, v11
	v_cmp_gt_i32_e64 s[16:17], s8, v6
	v_add_u32_e32 v6, s7, v5
	v_cmp_gt_i32_e32 vcc, s10, v11
	v_add_u32_e32 v3, 0xffffff00, v3
	v_cmp_gt_i32_e64 s[12:13], s9, v7
	v_add_u32_e32 v7, s7, v6
	v_ashrrev_i32_e32 v8, 2, v3
	v_xor_b32_e32 v3, 0x308, v10
	s_and_b64 s[6:7], s[0:1], vcc
	v_sub_u32_e32 v3, v3, v10
	ds_bpermute_b32 v12, v10, v2
	v_cndmask_b32_e64 v2, 0, 1, s[6:7]
	v_add_u32_e32 v3, 0xfffffd00, v3
	v_cmp_ne_u32_e64 s[6:7], 0, v2
	v_ashrrev_i32_e32 v9, 2, v3
	v_bfrev_b32_e32 v17, 1
	v_lshrrev_b64 v[2:3], v0, s[6:7]
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e64 s[6:7], 1, v2
	v_add_u32_e32 v13, v8, v0
	s_and_b32 s25, s25, 0xffff
	s_mov_b32 s27, 0x27000
	s_mov_b32 s26, 0x7ffffffe
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v2, v17, v12, s[6:7]
	s_mov_b32 m0, 0
	v_lshlrev_b32_e32 v14, 2, v13
	s_and_b64 s[6:7], s[2:3], vcc
	buffer_load_dword v2, s[24:27], 0 offen lds
	ds_bpermute_b32 v5, v14, v5
	v_cndmask_b32_e64 v2, 0, 1, s[6:7]
	v_cmp_ne_u32_e64 s[6:7], 0, v2
	s_add_i32 m0, 0, 0x100
	v_add_u32_e32 v15, v9, v0
	v_lshrrev_b64 v[2:3], v13, s[6:7]
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e64 s[6:7], 1, v2
	v_lshlrev_b32_e32 v16, 2, v15
	s_add_i32 s29, 0, 0x800
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v2, v17, v5, s[6:7]
	s_and_b64 s[6:7], s[14:15], vcc
	buffer_load_dword v2, s[24:27], 0 offen lds
	ds_bpermute_b32 v5, v10, v6
	v_cndmask_b32_e64 v2, 0, 1, s[6:7]
	v_cmp_ne_u32_e64 s[6:7], 0, v2
	s_add_i32 m0, 0, 0x200
	s_and_b32 s5, s5, 0xffff
	v_lshrrev_b64 v[2:3], v0, s[6:7]
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e64 s[6:7], 1, v2
	v_and_b32_e32 v12, 32, v0
	v_and_b32_e32 v21, 16, v0
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v2, v17, v5, s[6:7]
	s_and_b64 s[6:7], s[16:17], vcc
	buffer_load_dword v2, s[24:27], 0 offen lds
	ds_bpermute_b32 v5, v16, v7
	v_cndmask_b32_e64 v2, 0, 1, s[6:7]
	v_cmp_ne_u32_e32 vcc, 0, v2
	s_add_i32 m0, 0, 0x300
	s_lshl_b32 s6, s9, 3
	v_lshrrev_b64 v[2:3], v15, vcc
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e32 vcc, 1, v2
	s_waitcnt lgkmcnt(0)
	s_nop 0
	v_cndmask_b32_e32 v2, v17, v5, vcc
	buffer_load_dword v2, s[24:27], 0 offen lds
	v_mul_lo_u32 v2, s9, v1
	v_add3_u32 v2, v2, v11, s28
	v_add_u32_e32 v5, s6, v2
	v_cmp_gt_i32_e32 vcc, s10, v1
	v_add_u32_e32 v6, s6, v5
	s_and_b64 s[18:19], s[12:13], vcc
	v_add_u32_e32 v7, s6, v6
	v_cmp_gt_i32_e64 s[6:7], s10, v4
	ds_bpermute_b32 v4, v10, v2
	v_cndmask_b32_e64 v2, 0, 1, s[18:19]
	v_cmp_ne_u32_e32 vcc, 0, v2
	s_and_b64 s[30:31], s[6:7], s[12:13]
	s_mov_b32 s6, s26
	v_lshrrev_b64 v[2:3], v0, vcc
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e64 s[18:19], 1, v2
	s_mov_b32 s7, s27
	s_mov_b32 m0, s29
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v2, v17, v4, s[18:19]
	ds_bpermute_b32 v4, v14, v5
	buffer_load_dword v2, s[4:7], 0 offen lds
	v_lshrrev_b64 v[2:3], v13, vcc
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e32 vcc, 1, v2
	s_add_i32 m0, 0, 0x900
	s_and_b64 s[18:19], s[30:31], s[22:23]
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v2, v17, v4, vcc
	buffer_load_dword v2, s[4:7], 0 offen lds
	ds_bpermute_b32 v4, v10, v6
	v_cndmask_b32_e64 v2, 0, 1, s[18:19]
	v_cmp_ne_u32_e32 vcc, 0, v2
	s_add_i32 m0, 0, 0xa00
	s_sub_i32 s23, s10, 32
	v_lshrrev_b64 v[2:3], v0, vcc
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e64 s[18:19], 1, v2
	s_mov_b32 s22, 0
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v2, v17, v4, s[18:19]
	ds_bpermute_b32 v4, v16, v7
	buffer_load_dword v2, s[4:7], 0 offen lds
	v_lshrrev_b64 v[2:3], v15, vcc
	v_and_b32_e32 v2, 1, v2
	v_cmp_eq_u32_e32 vcc, 1, v2
	s_add_i32 m0, 0, 0xb00
	s_cmp_gt_i32 s23, 0
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v2, v17, v4, vcc
	buffer_load_dword v2, s[4:7], 0 offen lds
	v_cmp_eq_u32_e64 s[6:7], 0, v12
	v_lshlrev_b32_e32 v3, 4, v0
	v_lshlrev_b32_e32 v4, 3, v0
	s_cbranch_scc1 .LBB0_2
	v_mov_b32_e32 v7, 0x108
	v_and_b32_e32 v5, 0xe0, v3
	v_and_b32_e32 v6, 8, v4
	v_cndmask_b32_e64 v7, v7, 0, s[6:7]
	v_and_b32_e32 v2, 16, v0
	v_bitop3_b32 v17, v5, v7, v6 bitop3:0x36
	s_mov_b64 s[18:19], 0
	s_branch .LBB0_3
.LBB0_2:
	s_mov_b64 s[18:19], -1
.LBB0_3:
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
	s_andn2_b64 vcc, exec, s[18:19]
	v_bfe_i32 v18, v0, 3, 1
	v_lshlrev_b32_e32 v20, 5, v0
	v_lshrrev_b32_e32 v19, 2, v12
	s_cbranch_vccnz .LBB0_7
	v_and_b32_e32 v2, 0xe0, v3
	v_and_b32_e32 v3, 8, v4
	v_mov_b32_e32 v4, 0x108
	v_cndmask_b32_e64 v4, v4, 0, s[6:7]
	v_bitop3_b32 v17, v2, v4, v3 bitop3:0x36
	v_or_b32_e32 v2, 56, v1
	v_mul_lo_u32 v2, s9, v2
	v_add_u32_e32 v24, s28, v2
	v_or_b32_e32 v2, 48, v1
	v_mul_lo_u32 v2, s9, v2
	v_add_u32_e32 v25, s28, v2
	v_or_b32_e32 v2, 40, v1
	v_mul_lo_u32 v2, s9, v2
	v_add_u32_e32 v26, s28, v2
	v_or_b32_e32 v2, 32, v1
	v_mul_lo_u32 v2, s9, v2
	v_add_u32_e32 v8, s11, v1
	v_add_u32_e32 v27, s28, v2
	v_add_u32_e32 v2, 24, v8
	v_mad_u64_u32 v[2:3], s[6:7], s10, v2, 32
	v_add_u32_e32 v3, 16, v8
	v_mad_u64_u32 v[4:5], s[6:7], s10, v3, 32
	v_add_u32_e32 v3, 8, v8
	s_movk_i32 s18, 0x108
	v_mad_u64_u32 v[6:7], s[6:7], s10, v3, 32
	v_mad_u64_u32 v[8:9], s[6:7], s10, v8, 32
	v_and_b32_e32 v22, 0x2e0, v20
	v_bitop3_b32 v23, v18, v19, s18 bitop3:0x6c
	s_lshl_b32 s30, s9, 5
	s_mov_b32 s31, 32
	s_add_i32 s29, 0, 0x800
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
	v_bfrev_b32_e32 v3, 1
	s_mov_b32 s6, s26
	s_mov_b32 s7, s27
	s_mov_b32 s33, 0
.LBB0_5:
	s_add_i32 s18, s33, 1
	v_add_u32_e32 v9, s31, v11
	s_cmp_lt_i32 s18, 2
	v_cmp_gt_i32_e32 vcc, s10, v9
	s_cselect_b32 s33, s18, 0
	v_add_u32_e32 v28, v11, v8
	s_and_b64 s[18:19], s[0:1], vcc
	ds_bpermute_b32 v9, v10, v28
	v_cndmask_b32_e64 v28, 0, 1, s[18:19]
	s_and_b64 s[36:37], s[2:3], vcc
	s_and_b64 s[38:39], s[14:15], vcc
	s_and_b64 s[40:41], s[16:17], vcc
	v_cmp_ne_u32_e32 vcc, 0, v28
	s_mov_b32 s35, s22
	s_lshl_b32 s22, s33, 10
	v_lshrrev_b64 v[28:29], v0, vcc
	v_and_b32_e32 v28, 1, v28
	s_add_i32 s22, s22, 0
	v_cmp_eq_u32_e32 vcc, 1, v28
	v_add_u32_e32 v30, v11, v6
	s_mov_b32 m0, s22
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v9, v3, v9, vcc
	s_waitcnt vmcnt(0) lgkmcnt(0)
	buffer_load_dword v9, s[24:27], 0 offen lds
	ds_bpermute_b32 v9, v14, v30
	v_cndmask_b32_e64 v28, 0, 1, s[36:37]
	v_cmp_ne_u32_e32 vcc, 0, v28
	v_add_u32_e32 v31, v11, v4
	s_add_i32 m0, s22, 0x100
	v_lshrrev_b64 v[28:29], v13, vcc
	v_and_b32_e32 v28, 1, v28
	v_cmp_eq_u32_e32 vcc, 1, v28
	v_cndmask_b32_e64 v28, 0, 1, s[38:39]
	v_add_u32_e32 v32, v11, v2
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v9, v3, v9, vcc
	buffer_load_dword v9, s[24:27], 0 offen lds
	ds_bpermute_b32 v9, v10, v31
	v_cmp_ne_u32_e32 vcc, 0, v28
	s_add_i32 m0, s22, 0x200
	v_add_u32_e32 v5, s31, v1
	v_lshrrev_b64 v[28:29], v0, vcc
	v_and_b32_e32 v28, 1, v28
	v_cmp_eq_u32_e32 vcc, 1, v28
	v_cndmask_b32_e64 v28, 0, 1, s[40:41]
	v_add_u32_e32 v7, 16, v5
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v9, v3, v9, vcc
	buffer_load_dword v9, s[24:27], 0 offen lds
	ds_bpermute_b32 v9, v16, v32
	v_cmp_ne_u32_e32 vcc, 0, v28
	s_add_i32 m0, s22, 0x300
	v_cmp_gt_i32_e64 s[18:19], s10, v7
	v_lshrrev_b64 v[28:29], v15, vcc
	v_and_b32_e32 v28, 1, v28
	v_cmp_eq_u32_e32 vcc, 1, v28
	s_mov_b32 s34, s29
	s_and_b64 s[38:39], s[12:13], s[18:19]
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v9, v3, v9, vcc
	buffer_load_dword v9, s[24:27], 0 offen lds
	v_add3_u32 v9, s35, v22, v23
	v_cmp_gt_i32_e32 vcc, s10, v5
	ds_read2_b64 v[28:31], v9 offset1:2
	v_add_u32_e32 v9, v11, v27
	s_and_b64 s[36:37], s[12:13], vcc
	ds_bpermute_b32 v5, v10, v9
	v_cndmask_b32_e64 v7, 0, 1, s[36:37]
	v_cmp_ne_u32_e32 vcc, 0, v7
	s_add_i32 s29, s22, 0x800
	v_add_u32_e32 v34, v11, v26
	v_lshrrev_b64 v[32:33], v0, vcc
	v_and_b32_e32 v7, 1, v32
	v_cmp_eq_u32_e64 s[18:19], 1, v7
	s_mov_b32 m0, s29
	v_lshrrev_b64 v[32:33], v13, vcc
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v5, v3, v5, s[18:19]
	buffer_load_dword v5, s[4:7], 0 offen lds
	ds_bpermute_b32 v5, v14, v34
	v_and_b32_e32 v7, 1, v32
	v_cmp_eq_u32_e32 vcc, 1, v7
	v_add_u32_e32 v35, v11, v25
	s_add_i32 m0, s22, 0x900
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v5, v3, v5, vcc
	buffer_load_dword v5, s[4:7], 0 offen lds
	ds_bpermute_b32 v5, v10, v35
	v_cndmask_b32_e64 v7, 0, 1, s[38:39]
	v_cmp_ne_u32_e32 vcc, 0, v7
	v_add_u32_e32 v36, v11, v24
	s_add_i32 m0, s22, 0xa00
	v_lshrrev_b64 v[32:33], v0, vcc
	v_and_b32_e32 v7, 1, v32
	v_cmp_eq_u32_e64 s[18:19], 1, v7
	v_lshrrev_b64 v[32:33], v15, vcc
	v_and_b32_e32 v7, 1, v32
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v5, v3, v5, s[18:19]
	buffer_load_dword v5, s[4:7], 0 offen lds
	ds_bpermute_b32 v5, v16, v36
	v_cmp_eq_u32_e32 vcc, 1, v7
	s_add_i32 m0, s22, 0xb00
	s_add_i32 s18, s31, 32
	v_add_u32_e32 v24, s30, v24
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e32 v5, v3, v5, vcc
	buffer_load_dword v5, s[4:7], 0 offen lds
	v_add3_u32 v5, s34, v21, v17
	ds_read_b64_tr_b8 v[32:33], v5
	ds_read_b64_tr_b8 v[34:35], v5 offset:512
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_32x32x16_fp8_fp8 a[0:15], v[32:33], v[28:29], a[0:15]
	v_add_u32_e32 v25, s30, v25
	v_add_u32_e32 v26, s30, v26
	v_add_u32_e32 v27, s30, v27
	v_add_u32_e32 v2, 32, v2
	v_add_u32_e32 v4, 32, v4
	v_add_u32_e32 v6, 32, v6
	v_add_u32_e32 v8, 32, v8
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x16_fp8_fp8 a[0:15], v[34:35], v[30:31], a[0:15]
	s_cmp_lt_i32 s31, s23
	s_mov_b32 s31, s18
	s_cbranch_scc1 .LBB0_5
	v_mov_b32_e32 v2, v21
.LBB0_7:
	s_add_i32 s10, s10, 31
	s_cmp_lt_i32 s10, 32
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_cbranch_scc1 .LBB0_9
	v_add3_u32 v1, s29, v2, v17
	ds_read_b64_tr_b8 v[6:7], v1
	s_movk_i32 s0, 0x108
	v_and_b32_e32 v2, 0x2e0, v20
	v_bitop3_b32 v3, v18, v19, s0 bitop3:0x6c
	v_add3_u32 v2, s22, v2, v3
	ds_read2_b64 v[2:5], v2 offset1:2
	ds_read_b64_tr_b8 v[8:9], v1 offset:512
	v_accvgpr_read_b32 v22, a0
	v_accvgpr_read_b32 v23, a1
	v_accvgpr_read_b32 v24, a2
	v_accvgpr_read_b32 v25, a3
	v_accvgpr_read_b32 v26, a4
	v_accvgpr_read_b32 v27, a5
	v_accvgpr_read_b32 v28, a6
	v_accvgpr_read_b32 v29, a7
	v_accvgpr_read_b32 v30, a8
	v_accvgpr_read_b32 v31, a9
	v_accvgpr_read_b32 v32, a10
	v_accvgpr_read_b32 v33, a11
	v_accvgpr_read_b32 v34, a12
	v_accvgpr_read_b32 v35, a13
	v_accvgpr_read_b32 v36, a14
	v_accvgpr_read_b32 v37, a15
	v_accvgpr_write_b32 a0, v22
	v_accvgpr_write_b32 a1, v23
	v_accvgpr_write_b32 a2, v24
	v_accvgpr_write_b32 a3, v25
	v_accvgpr_write_b32 a4, v26
	v_accvgpr_write_b32 a5, v27
	v_accvgpr_write_b32 a6, v28
	v_accvgpr_write_b32 a7, v29
	v_accvgpr_write_b32 a8, v30
	v_accvgpr_write_b32 a9, v31
	v_accvgpr_write_b32 a10, v32
	v_accvgpr_write_b32 a11, v33
	v_accvgpr_write_b32 a12, v34
	v_accvgpr_write_b32 a13, v35
	v_accvgpr_write_b32 a14, v36
	v_accvgpr_write_b32 a15, v37
	s_waitcnt lgkmcnt(1)
	s_nop 0
	v_mfma_f32_32x32x16_fp8_fp8 a[0:15], v[6:7], v[2:3], a[0:15]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x16_fp8_fp8 a[0:15], v[8:9], v[4:5], a[0:15]
.LBB0_9:
	v_lshrrev_b32_e32 v1, 3, v12
	v_and_b32_e32 v0, 31, v0
	s_mul_i32 s0, s9, s11
	v_or_b32_e32 v2, 16, v1
	v_or_b32_e32 v4, s28, v1
	v_or_b32_e32 v5, s11, v0
	v_mul_lo_u32 v0, s9, v0
	s_add_i32 s0, s0, s28
	v_or_b32_e32 v3, s28, v2
	v_add_u32_e32 v0, s0, v0
	v_cmp_gt_i32_e32 vcc, s8, v5
	v_cmp_gt_i32_e64 s[0:1], s9, v4
	v_cmp_gt_i32_e64 s[2:3], s9, v3
	v_add_lshl_u32 v1, v0, v1, 2
	v_bfrev_b32_e32 v3, 1
	s_and_b64 s[0:1], vcc, s[0:1]
	s_and_b32 s21, s21, 0xffff
	s_mov_b32 s23, 0x27000
	s_mov_b32 s22, 0x7ffffffe
	v_cndmask_b32_e64 v4, v3, v1, s[0:1]
	buffer_store_dwordx4 a[0:3], v4, s[20:23], 0 offen
	v_add_u32_e32 v4, 32, v1
	v_add_lshl_u32 v0, v0, v2, 2
	s_and_b64 vcc, vcc, s[2:3]
	v_cndmask_b32_e64 v4, v3, v4, s[0:1]
	v_cndmask_b32_e32 v0, v3, v0, vcc
	buffer_store_dwordx4 a[4:7], v4, s[20:23], 0 offen
	buffer_store_dwordx4 a[8:11], v0, s[20:23], 0 offen
	v_add_u32_e32 v0, 0x60, v1
	v_cndmask_b32_e32 v0, v3, v0, vcc
	buffer_store_dwordx4 a[12:15], v0, s[20:23], 0 offen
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
		.amdhsa_next_free_vgpr 56
		.amdhsa_next_free_sgpr 42
		.amdhsa_accum_offset 40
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
    .sgpr_count:     48
    .sgpr_spill_count: 0
    .symbol:         matmul.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     56
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
