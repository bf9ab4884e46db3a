; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 16
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	atomics
	.p2align	8
	.type	atomics,@function
atomics:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	v_lshl_or_b32 v2, s16, 8, v0
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[4:5], v[2:3], 2, s[2:3]
	global_load_dword v1, v[4:5], off
	s_mov_b32 s3, 0x27000
	s_mov_b32 s2, 0x7ffffffe
	s_and_b32 s1, s5, 0xffff
	s_mov_b32 s0, s4
	buffer_wbl2 sc1
	s_waitcnt vmcnt(0)
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v8, 1
	v_mov_b32_e32 v9, v5
	v_mov_b32_e32 v10, v5
	v_bfrev_b32_e32 v12, 0.5
	v_mov_b32_dpp v9, v8 row_shr:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v10, v8 row_shr:3 row_mask:0xf bank_mask:0xf
	v_and_b32_e32 v4, 7, v1
	v_lshlrev_b32_e32 v4, 2, v4
	buffer_atomic_add v1, v4, s[0:3], 0 offen
	v_add_u32_dpp v9, v8, v9 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add3_u32 v8, v9, v10, 1
	v_lshl_add_u64 v[6:7], s[4:5], 0, v[4:5]
	v_lshl_add_u64 v[6:7], v[6:7], 0, 32
	v_add_u32_dpp v8, v8, v8 row_shr:4 row_mask:0xf bank_mask:0xe
	v_and_b32_e32 v10, 63, v0
	s_bcnt1_i32_b64 s0, exec
	v_add_u32_dpp v8, v8, v8 row_shr:8 row_mask:0xf bank_mask:0xc
	s_waitcnt vmcnt(0)
	buffer_inv sc1
	v_add_u32_dpp v8, v8, v8 row_bcast:15 row_mask:0xa bank_mask:0xf
	s_nop 1
	v_add_u32_dpp v8, v8, v8 row_bcast:31 row_mask:0xc bank_mask:0xf
	v_lshl_add_u32 v9, v8, 2, -4
	v_cmp_ne_u32_e32 vcc, 0, v8
	s_nop 1
	v_cndmask_b32_e32 v8, v12, v9, vcc
	ds_permute_b32 v11, v8, v1
	ds_permute_b32 v6, v8, v6
	ds_permute_b32 v7, v8, v7
	v_cmp_gt_u32_e32 vcc, s0, v10
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_9
	v_mov_b32_e32 v8, v5
	v_mov_b32_e32 v9, v5
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[14:15], v[6:7], 0, 4
	v_mov_b32_dpp v8, v6 wave_shl:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v9, v7 wave_shl:1 row_mask:0xf bank_mask:0xf
	v_cmp_eq_u64_e32 vcc, v[14:15], v[8:9]
	s_lshr_b64 s[12:13], vcc, 1
	s_and_b32 s13, s13, 0x55555555
	s_and_b32 s12, s12, 0x55555555
	s_sub_u32 s12, vcc_lo, s12
	s_mov_b32 s14, 0x33333333
	s_subb_u32 s13, vcc_hi, s13
	s_mov_b32 s15, s14
	s_and_b64 s[16:17], s[12:13], s[14:15]
	s_lshr_b64 s[12:13], s[12:13], 2
	s_and_b64 s[12:13], s[12:13], s[14:15]
	s_add_u32 s12, s12, s16
	s_addc_u32 s13, s13, s17
	s_lshr_b64 s[14:15], s[12:13], 4
	s_add_u32 s12, s14, s12
	s_addc_u32 s13, s15, s13
	s_and_b32 s14, s12, 0xf0f0f0f
	s_and_b32 s13, s13, 0xf0f0f0f
	s_mul_i32 s12, s14, 0x1010101
	s_mul_hi_u32 s14, s14, 0x1010101
	s_add_i32 s14, s14, s12
	s_mul_i32 s13, s13, 0x1010101
	s_add_i32 s13, s14, s13
	v_mov_b32_e32 v8, -1
	v_bfrev_b32_e32 v9, -8
	v_cmp_gt_u64_e32 vcc, s[12:13], v[8:9]
	s_cbranch_vccnz .LBB0_7
	s_mov_b32 s14, 0
	s_mov_b64 s[12:13], 0
.LBB0_3:
	v_readfirstlane_b32 s16, v6
	v_readfirstlane_b32 s17, v7
	v_mov_b32_e32 v13, s14
	s_nop 0
	v_cmp_eq_u64_e64 s[16:17], s[16:17], v[6:7]
	s_bcnt1_i32_b64 s15, s[16:17]
	s_add_i32 s14, s14, s15
	v_mov_b64_e32 v[8:9], s[16:17]
	v_mov_b32_e32 v14, s15
	s_or_b64 s[12:13], s[16:17], s[12:13]
	s_andn2_b64 exec, exec, s[12:13]
	s_cbranch_execnz .LBB0_3
	s_or_b64 exec, exec, s[12:13]
	v_mbcnt_lo_u32_b32 v8, v8, 0
	v_mbcnt_hi_u32_b32 v8, v9, v8
	v_sub_u32_e32 v9, v14, v8
	v_cmp_eq_u32_e32 vcc, 0, v8
	v_add_lshl_u32 v13, v8, v13, 2
	v_lshlrev_b32_e32 v9, 8, v9
	v_cndmask_b32_e64 v8, 0, 1, vcc
	v_or3_b32 v8, v9, v8, v13
	ds_permute_b32 v8, v13, v8
	ds_permute_b32 v6, v13, v6
	ds_permute_b32 v7, v13, v7
	ds_permute_b32 v11, v13, v11
	v_mov_b32_e32 v9, 1
	s_waitcnt lgkmcnt(3)
	v_cmp_ne_u32_sdwa vcc, v8, v9 src0_sel:BYTE_1 src1_sel:DWORD
	s_cbranch_vccz .LBB0_6
	s_waitcnt lgkmcnt(0)
	ds_bpermute_b32 v13, v8, v11 offset:128
	v_mov_b32_e32 v14, 32
	v_cmp_gt_u32_sdwa vcc, v8, v14 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 16
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v13, v13, v11
	v_cndmask_b32_e32 v13, v11, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:64
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 8
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v11, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:32
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 4
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v11, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:16
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 2
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v11, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:8
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v11, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:4
	v_cmp_gt_u32_sdwa vcc, v8, v9 src0_sel:BYTE_1 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v11, v11, v13, vcc
.LBB0_6:
	v_and_b32_e32 v8, 1, v8
	v_cmp_eq_u32_e64 s[12:13], 1, v8
	s_and_b64 exec, exec, s[12:13]
	s_cbranch_execnz .LBB0_8
	s_branch .LBB0_9
.LBB0_7:
	s_mov_b64 s[12:13], -1
	s_and_b64 exec, exec, s[12:13]
	s_cbranch_execz .LBB0_9
.LBB0_8:
	s_waitcnt lgkmcnt(0)
	global_atomic_smin v[6:7], v11, off
.LBB0_9:
	s_or_b64 exec, exec, s[0:1]
	s_add_u32 s0, s4, 64
	s_waitcnt lgkmcnt(0)
	v_cvt_f32_i32_e32 v11, v1
	s_addc_u32 s1, s5, 0
	s_and_b32 s1, s1, 0xffff
	buffer_wbl2 sc1
	s_waitcnt vmcnt(0)
	buffer_atomic_xor v1, v4, s[0:3], 0 offen
	s_and_b32 s1, s7, 0xffff
	s_mov_b32 s0, s6
	s_waitcnt vmcnt(0)
	buffer_inv sc1
	buffer_wbl2 sc1
	buffer_atomic_add_f32 v11, v4, s[0:3], 0 offen
	v_cmp_lt_i32_e32 vcc, -1, v1
	v_lshl_add_u64 v[6:7], s[6:7], 0, v[4:5]
	v_mov_b32_e32 v8, v5
	v_cndmask_b32_e64 v4, 0, 1, vcc
	v_lshl_add_u64 v[6:7], v[6:7], 0, 32
	s_waitcnt vmcnt(0)
	buffer_inv sc1
	v_mov_b32_dpp v8, v4 row_shr:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v5, v4 row_shr:2 row_mask:0xf bank_mask:0xf
	v_addc_co_u32_e64 v5, s[0:1], v5, v8, vcc
	v_cmp_gt_i32_e64 s[0:1], 0, v1
	s_nop 0
	v_add_u32_dpp v4, v4, v5 row_shr:3 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_shr:4 row_mask:0xf bank_mask:0xe
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_shr:8 row_mask:0xf bank_mask:0xc
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_bcast:15 row_mask:0xa bank_mask:0xf
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_bcast:31 row_mask:0xc bank_mask:0xf
	v_cndmask_b32_e64 v4, v4, 0, s[0:1]
	v_lshl_add_u32 v5, v4, 2, -4
	v_cmp_ne_u32_e64 s[2:3], 0, v4
	s_nop 1
	v_cndmask_b32_e64 v5, v12, v5, s[2:3]
	ds_permute_b32 v12, v5, v11
	ds_permute_b32 v4, v5, v6
	ds_permute_b32 v5, v5, v7
	s_bcnt1_i32_b64 s2, vcc
	v_cmp_gt_u32_e32 vcc, s2, v10
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_18
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v8, 0
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[14:15], v[4:5], 0, 4
	v_mov_b32_dpp v9, v5 wave_shl:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v8, v4 wave_shl:1 row_mask:0xf bank_mask:0xf
	v_cmp_eq_u64_e32 vcc, v[14:15], v[8:9]
	s_lshr_b64 s[6:7], vcc, 1
	s_and_b32 s7, s7, 0x55555555
	s_and_b32 s6, s6, 0x55555555
	s_sub_u32 s6, vcc_lo, s6
	s_mov_b32 s12, 0x33333333
	s_subb_u32 s7, vcc_hi, s7
	s_mov_b32 s13, s12
	s_and_b64 s[14:15], s[6:7], s[12:13]
	s_lshr_b64 s[6:7], s[6:7], 2
	s_and_b64 s[6:7], s[6:7], s[12:13]
	s_add_u32 s6, s6, s14
	s_addc_u32 s7, s7, s15
	s_lshr_b64 s[12:13], s[6:7], 4
	s_add_u32 s6, s12, s6
	s_addc_u32 s7, s13, s7
	s_and_b32 s12, s6, 0xf0f0f0f
	s_and_b32 s7, s7, 0xf0f0f0f
	s_mul_i32 s6, s12, 0x1010101
	s_mul_hi_u32 s12, s12, 0x1010101
	s_add_i32 s12, s12, s6
	s_mul_i32 s7, s7, 0x1010101
	s_add_i32 s7, s12, s7
	v_mov_b32_e32 v8, -1
	v_bfrev_b32_e32 v9, -8
	v_cmp_gt_u64_e32 vcc, s[6:7], v[8:9]
	s_cbranch_vccnz .LBB0_16
	s_mov_b32 s12, 0
	s_mov_b64 s[6:7], 0
.LBB0_12:
	v_readfirstlane_b32 s14, v4
	v_readfirstlane_b32 s15, v5
	v_mov_b32_e32 v13, s12
	s_nop 0
	v_cmp_eq_u64_e64 s[14:15], s[14:15], v[4:5]
	s_bcnt1_i32_b64 s13, s[14:15]
	s_add_i32 s12, s12, s13
	v_mov_b64_e32 v[8:9], s[14:15]
	v_mov_b32_e32 v14, s13
	s_or_b64 s[6:7], s[14:15], s[6:7]
	s_andn2_b64 exec, exec, s[6:7]
	s_cbranch_execnz .LBB0_12
	s_or_b64 exec, exec, s[6:7]
	v_mbcnt_lo_u32_b32 v8, v8, 0
	v_mbcnt_hi_u32_b32 v8, v9, v8
	v_sub_u32_e32 v9, v14, v8
	v_cmp_eq_u32_e32 vcc, 0, v8
	v_add_lshl_u32 v13, v8, v13, 2
	v_lshlrev_b32_e32 v9, 8, v9
	v_cndmask_b32_e64 v8, 0, 1, vcc
	v_or3_b32 v8, v9, v8, v13
	ds_permute_b32 v8, v13, v8
	ds_permute_b32 v4, v13, v4
	ds_permute_b32 v5, v13, v5
	ds_permute_b32 v12, v13, v12
	v_mov_b32_e32 v9, 1
	s_waitcnt lgkmcnt(3)
	v_cmp_ne_u32_sdwa vcc, v8, v9 src0_sel:BYTE_1 src1_sel:DWORD
	s_cbranch_vccz .LBB0_15
	s_waitcnt lgkmcnt(0)
	ds_bpermute_b32 v13, v8, v12 offset:128
	v_mov_b32_e32 v14, 32
	v_cmp_gt_u32_sdwa vcc, v8, v14 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 16
	s_waitcnt lgkmcnt(0)
	v_max_u32_e32 v13, v13, v12
	v_cndmask_b32_e32 v13, v12, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:64
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 8
	s_waitcnt lgkmcnt(0)
	v_max_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v12, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:32
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 4
	s_waitcnt lgkmcnt(0)
	v_max_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v12, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:16
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v15, 2
	s_waitcnt lgkmcnt(0)
	v_max_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v12, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:8
	v_cmp_gt_u32_sdwa vcc, v8, v15 src0_sel:BYTE_1 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_max_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v13, v12, v13, vcc
	ds_bpermute_b32 v14, v8, v13 offset:4
	v_cmp_gt_u32_sdwa vcc, v8, v9 src0_sel:BYTE_1 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_max_u32_e32 v13, v14, v13
	v_cndmask_b32_e32 v12, v12, v13, vcc
.LBB0_15:
	v_and_b32_e32 v8, 1, v8
	v_cmp_eq_u32_e64 s[6:7], 1, v8
	s_and_b64 exec, exec, s[6:7]
	s_cbranch_execnz .LBB0_17
	s_branch .LBB0_18
.LBB0_16:
	s_mov_b64 s[6:7], -1
	s_and_b64 exec, exec, s[6:7]
	s_cbranch_execz .LBB0_18
.LBB0_17:
	buffer_wbl2 sc1
	s_waitcnt lgkmcnt(0)
	global_atomic_smax v[4:5], v12, off
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB0_18:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(1)
	v_lshrrev_b32_e32 v4, 31, v1
	v_mov_b32_e32 v9, 0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v12, 0
	v_add_u32_dpp v8, v4, v4 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_mov_b32_dpp v9, v4 row_shr:2 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v12, v4 row_shr:3 row_mask:0xf bank_mask:0xf
	v_add3_u32 v4, v8, v9, v12
	v_bfrev_b32_e32 v9, 0.5
	v_mov_b32_e32 v5, 0
	v_add_u32_dpp v4, v4, v4 row_shr:4 row_mask:0xf bank_mask:0xe
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_shr:8 row_mask:0xf bank_mask:0xc
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_bcast:15 row_mask:0xa bank_mask:0xf
	s_nop 1
	v_add_u32_dpp v4, v4, v4 row_bcast:31 row_mask:0xc bank_mask:0xf
	v_cndmask_b32_e64 v4, 0, v4, s[0:1]
	v_lshl_add_u32 v8, v4, 2, -4
	v_cmp_ne_u32_e32 vcc, 0, v4
	s_nop 1
	v_cndmask_b32_e32 v8, v9, v8, vcc
	ds_permute_b32 v4, v8, v11
	ds_permute_b32 v6, v8, v6
	ds_permute_b32 v7, v8, v7
	v_cndmask_b32_e64 v8, 0, 1, s[0:1]
	v_cmp_ne_u32_e32 vcc, 0, v8
	s_bcnt1_i32_b64 s0, vcc
	v_cmp_gt_u32_e32 vcc, s0, v10
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_27
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[12:13], v[6:7], 0, 4
	v_mov_b32_dpp v8, v6 wave_shl:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v9, v7 wave_shl:1 row_mask:0xf bank_mask:0xf
	v_cmp_eq_u64_e32 vcc, v[12:13], v[8:9]
	s_lshr_b64 s[2:3], vcc, 1
	s_and_b32 s3, s3, 0x55555555
	s_and_b32 s2, s2, 0x55555555
	s_sub_u32 s2, vcc_lo, s2
	s_mov_b32 s6, 0x33333333
	s_subb_u32 s3, vcc_hi, s3
	s_mov_b32 s7, s6
	s_and_b64 s[12:13], s[2:3], s[6:7]
	s_lshr_b64 s[2:3], s[2:3], 2
	s_and_b64 s[2:3], s[2:3], s[6:7]
	s_add_u32 s2, s2, s12
	s_addc_u32 s3, s3, s13
	s_lshr_b64 s[6:7], s[2:3], 4
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	s_and_b32 s6, s2, 0xf0f0f0f
	s_and_b32 s3, s3, 0xf0f0f0f
	s_mul_i32 s2, s6, 0x1010101
	s_mul_hi_u32 s6, s6, 0x1010101
	s_add_i32 s6, s6, s2
	s_mul_i32 s3, s3, 0x1010101
	s_add_i32 s3, s6, s3
	v_mov_b32_e32 v8, -1
	v_bfrev_b32_e32 v9, -8
	v_cmp_gt_u64_e32 vcc, s[2:3], v[8:9]
	s_cbranch_vccnz .LBB0_25
	s_mov_b32 s6, 0
	s_mov_b64 s[2:3], 0
.LBB0_21:
	v_readfirstlane_b32 s12, v6
	v_readfirstlane_b32 s13, v7
	v_mov_b32_e32 v11, s6
	s_nop 0
	v_cmp_eq_u64_e64 s[12:13], s[12:13], v[6:7]
	s_bcnt1_i32_b64 s7, s[12:13]
	s_add_i32 s6, s6, s7
	v_mov_b64_e32 v[8:9], s[12:13]
	v_mov_b32_e32 v12, s7
	s_or_b64 s[2:3], s[12:13], s[2:3]
	s_andn2_b64 exec, exec, s[2:3]
	s_cbranch_execnz .LBB0_21
	s_or_b64 exec, exec, s[2:3]
	v_mbcnt_lo_u32_b32 v8, v8, 0
	v_mbcnt_hi_u32_b32 v8, v9, v8
	v_sub_u32_e32 v9, v12, v8
	v_cmp_eq_u32_e32 vcc, 0, v8
	v_add_lshl_u32 v11, v8, v11, 2
	v_lshlrev_b32_e32 v9, 8, v9
	v_cndmask_b32_e64 v8, 0, 1, vcc
	v_or3_b32 v8, v9, v8, v11
	ds_permute_b32 v8, v11, v8
	ds_permute_b32 v6, v11, v6
	ds_permute_b32 v7, v11, v7
	ds_permute_b32 v4, v11, v4
	v_mov_b32_e32 v9, 1
	s_waitcnt lgkmcnt(3)
	v_cmp_ne_u32_sdwa vcc, v8, v9 src0_sel:BYTE_1 src1_sel:DWORD
	s_cbranch_vccz .LBB0_24
	s_waitcnt lgkmcnt(0)
	ds_bpermute_b32 v11, v8, v4 offset:128
	v_mov_b32_e32 v12, 32
	v_cmp_gt_u32_sdwa vcc, v8, v12 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v13, 16
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v11, v11, v4
	v_cndmask_b32_e32 v11, v4, v11, vcc
	ds_bpermute_b32 v12, v8, v11 offset:64
	v_cmp_gt_u32_sdwa vcc, v8, v13 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v13, 8
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v11, v12, v11
	v_cndmask_b32_e32 v11, v4, v11, vcc
	ds_bpermute_b32 v12, v8, v11 offset:32
	v_cmp_gt_u32_sdwa vcc, v8, v13 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v13, 4
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v11, v12, v11
	v_cndmask_b32_e32 v11, v4, v11, vcc
	ds_bpermute_b32 v12, v8, v11 offset:16
	v_cmp_gt_u32_sdwa vcc, v8, v13 src0_sel:BYTE_1 src1_sel:DWORD
	v_mov_b32_e32 v13, 2
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v11, v12, v11
	v_cndmask_b32_e32 v11, v4, v11, vcc
	ds_bpermute_b32 v12, v8, v11 offset:8
	v_cmp_gt_u32_sdwa vcc, v8, v13 src0_sel:BYTE_1 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v11, v12, v11
	v_cndmask_b32_e32 v11, v4, v11, vcc
	ds_bpermute_b32 v12, v8, v11 offset:4
	v_cmp_gt_u32_sdwa vcc, v8, v9 src0_sel:BYTE_1 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_min_u32_e32 v11, v12, v11
	v_cndmask_b32_e32 v4, v4, v11, vcc
.LBB0_24:
	v_and_b32_e32 v8, 1, v8
	v_cmp_eq_u32_e64 s[2:3], 1, v8
	s_and_b64 exec, exec, s[2:3]
	s_cbranch_execnz .LBB0_26
	s_branch .LBB0_27
.LBB0_25:
	s_mov_b64 s[2:3], -1
	s_and_b64 exec, exec, s[2:3]
	s_cbranch_execz .LBB0_27
.LBB0_26:
	buffer_wbl2 sc1
	s_waitcnt lgkmcnt(0)
	global_atomic_umin v[6:7], v4, off
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB0_27:
	s_or_b64 exec, exec, s[0:1]
	s_waitcnt lgkmcnt(0)
	v_cvt_f32_i32_e32 v4, v1
	v_add_u32_sdwa v3, v2, v3 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_3
	v_and_b32_e32 v3, 0xffffff00, v3
	v_and_b32_e32 v8, 1, v0
	v_cvt_f16_f32_e32 v4, v4
	v_sub_u32_e32 v2, v2, v3
	v_lshlrev_b32_e32 v6, 4, v8
	s_mov_b32 s0, 0xffff
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshlrev_b32_e64 v6, v6, s0
	v_pack_b32_f16 v4, v4, v4
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[8:9]
	v_and_b32_e32 v6, v6, v4
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_dpp v5, v3 row_shl:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v7, v6 row_shl:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v4, v2 row_shl:1 row_mask:0xf bank_mask:0xf
	v_cmp_eq_u32_e32 vcc, 0, v8
	s_and_saveexec_b64 s[6:7], vcc
	s_cbranch_execz .LBB0_36
	v_or_b32_e32 v11, v7, v6
	v_lshl_add_u64 v[6:7], v[2:3], 0, 2
	v_and_b32_e32 v8, 3, v2
	v_mov_b32_e32 v9, 0
	v_cmp_eq_u64_e64 s[0:1], v[6:7], v[4:5]
	v_cmp_eq_u64_e64 s[2:3], 0, v[8:9]
	v_cmp_ne_u64_e32 vcc, -1, v[4:5]
	s_and_b64 s[0:1], s[2:3], s[0:1]
	s_and_b64 s[0:1], vcc, s[0:1]
	s_mov_b64 s[8:9], 0
	s_xor_b64 s[0:1], s[0:1], -1
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_xor_b64 s[2:3], exec, s[2:3]
	s_cbranch_execz .LBB0_34
	v_and_b32_e32 v6, -4, v2
	v_mov_b32_e32 v7, v3
	global_load_dword v9, v[6:7], off
	v_lshlrev_b32_e32 v12, 3, v8
	s_mov_b32 s0, 0xffff
	v_lshlrev_b32_e64 v8, v12, s0
	v_not_b32_e32 v13, v8
.LBB0_30:
	s_waitcnt vmcnt(0)
	v_lshrrev_b32_e32 v8, v12, v9
	v_add_f16_e32 v8, v8, v11
	v_lshlrev_b32_e32 v8, v12, v8
	v_and_or_b32 v8, v9, v13, v8
	buffer_wbl2 sc1
	global_atomic_cmpswap v8, v[6:7], v[8:9], off sc0
	s_waitcnt vmcnt(0)
	buffer_inv sc1
	v_cmp_eq_u32_e64 s[0:1], v8, v9
	s_or_b64 s[8:9], s[0:1], s[8:9]
	v_mov_b32_e32 v9, v8
	s_andn2_b64 exec, exec, s[8:9]
	s_cbranch_execnz .LBB0_30
	s_or_b64 exec, exec, s[8:9]
	v_cndmask_b32_e32 v4, v2, v4, vcc
	v_cndmask_b32_e32 v3, v3, v5, vcc
	v_and_b32_e32 v2, -4, v4
	global_load_dword v5, v[2:3], off
	v_and_b32_e32 v4, 3, v4
	v_lshlrev_b32_e32 v6, 3, v4
	s_mov_b32 s0, 0xffff
	v_lshlrev_b32_e64 v4, v6, s0
	v_not_b32_e32 v7, v4
	s_mov_b64 s[0:1], 0
.LBB0_32:
	s_waitcnt vmcnt(0)
	v_lshrrev_b32_e32 v4, v6, v5
	v_add_f16_sdwa v4, v4, v11 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_lshlrev_b32_e32 v4, v6, v4
	v_and_or_b32 v4, v5, v7, v4
	buffer_wbl2 sc1
	global_atomic_cmpswap v4, v[2:3], v[4:5], off sc0
	s_waitcnt vmcnt(0)
	buffer_inv sc1
	v_cmp_eq_u32_e32 vcc, v4, v5
	s_or_b64 s[0:1], vcc, s[0:1]
	v_mov_b32_e32 v5, v4
	s_andn2_b64 exec, exec, s[0:1]
	s_cbranch_execnz .LBB0_32
	s_or_b64 exec, exec, s[0:1]
.LBB0_34:
	s_andn2_saveexec_b64 s[0:1], s[2:3]
	s_cbranch_execz .LBB0_36
	buffer_wbl2 sc1
	global_atomic_pk_add_f16 v[2:3], v11, off
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB0_36:
	s_or_b64 exec, exec, s[6:7]
	v_cmp_eq_u32_e64 s[0:1], 0, v0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v2, 1
	s_branch .LBB0_38
.LBB0_37:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v4, v3
	s_waitcnt lgkmcnt(0)
	v_cmp_eq_u32_e32 vcc, 1, v4
	s_cbranch_vccz .LBB0_40
.LBB0_38:
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_37
	buffer_wbl2 sc1
	global_atomic_cmpswap v4, v3, v[2:3], s[10:11] sc0
	s_waitcnt vmcnt(0)
	buffer_inv sc1
	ds_write_b32 v3, v4
	s_branch .LBB0_37
.LBB0_40:
	v_mov_b32_e32 v3, 0
	global_load_dword v2, v3, s[4:5] offset:96
	v_add_u32_dpp v1, v1, v1 row_shr:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_cmp_eq_u32_e32 vcc, 0, v10
	s_waitcnt lgkmcnt(0)
	v_add_u32_dpp v1, v1, v1 row_shr:4 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_barrier
	s_nop 0
	v_add_u32_dpp v1, v1, v1 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_nop 1
	v_add_u32_dpp v1, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_mov_b32_e32 v4, v1
	s_nop 1
	v_mov_b32_dpp v4, v4 row_bcast:15 row_mask:0xa bank_mask:0xf bound_ctrl:1
	v_add_u32_e32 v1, v1, v4
	s_nop 1
	v_add_u32_dpp v1, v1, v1 row_bcast:31 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_nop 0
	v_readlane_b32 s2, v1, 63
	s_and_saveexec_b64 s[0:1], vcc
	v_lshrrev_b32_e32 v1, 4, v0
	v_and_b32_e32 v1, 12, v1
	v_add_u32_e32 v1, 0, v1
	v_mov_b32_e32 v4, s2
	ds_write_b32 v1, v4
	s_or_b64 exec, exec, s[0:1]
	v_cmp_gt_u32_e64 s[0:1], 4, v0
	v_lshl_add_u32 v1, v0, 2, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], s[0:1]
	ds_read_b32 v3, v1
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v4, v3
	v_and_b32_e32 v5, 3, v0
	v_cmp_eq_u32_e64 s[2:3], 0, v5
	v_mov_b32_dpp v4, v4 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf
	v_add_u32_e32 v3, v4, v3
	v_mov_b32_e32 v4, v3
	s_and_b64 s[2:3], s[0:1], s[2:3]
	s_nop 0
	v_mov_b32_dpp v4, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
	s_and_saveexec_b64 s[0:1], s[2:3]
	v_add_u32_e32 v3, v3, v4
	ds_write_b32 v1, v3
	s_or_b64 exec, exec, s[0:1]
	v_cmp_gt_u32_e64 s[0:1], 64, v0
	s_and_b64 s[0:1], vcc, s[0:1]
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_48
	v_mov_b32_e32 v0, 0
	ds_read_b32 v1, v0
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_add_u32_e32 v1, v1, v2
	global_store_dword v0, v1, s[4:5] offset:96
.LBB0_48:
	s_or_b64 exec, exec, s[2:3]
	s_barrier
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_50
	v_mov_b32_e32 v0, 0
	buffer_wbl2 sc1
	s_waitcnt vmcnt(0)
	global_atomic_swap v0, v0, s[10:11]
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB0_50:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel atomics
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
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 16
		.amdhsa_next_free_sgpr 18
		.amdhsa_accum_offset 16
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
	.size	atomics, .Lfunc_end0-atomics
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
      - .address_space:  global
        .offset:         32
        .size:           8
        .value_kind:     global_buffer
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
    .max_flat_workgroup_size: 256
    .name:           atomics
    .private_segment_fixed_size: 0
    .sgpr_count:     24
    .sgpr_spill_count: 0
    .symbol:         atomics.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     16
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
