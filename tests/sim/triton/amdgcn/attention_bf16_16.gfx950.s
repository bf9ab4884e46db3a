; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 16384
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 5
	.text
	.globl	attention
	.p2align	8
	.type	attention,@function
attention:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	s_lshl_b32 s20, s16, 6
	s_add_i32 s0, s20, 64
	s_min_i32 s18, s12, s0
	s_cmp_gt_i32 s18, 0
	v_readfirstlane_b32 s15, v0
	s_cselect_b64 s[0:1], -1, 0
	s_cmp_lt_i32 s18, 1
	s_mov_b32 s14, 0
	s_cbranch_scc1 .LBB0_2
	s_load_dword s14, s[8:9], 0x0
.LBB0_2:
	v_lshrrev_b32_e32 v58, 3, v0
	v_lshlrev_b32_e32 v1, 3, v0
	v_or_b32_e32 v2, s20, v58
	v_and_b32_e32 v3, 56, v1
	v_mov_b32_e32 v4, 0
	v_cmp_gt_i32_e32 vcc, s12, v2
	v_lshlrev_b32_e32 v12, 1, v3
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v11, 0
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_4
	v_lshlrev_b32_e32 v6, 6, v2
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[6:7], v[6:7], 1, s[2:3]
	v_mov_b32_e32 v13, v4
	v_lshl_add_u64 v[6:7], v[6:7], 0, v[12:13]
	global_load_dwordx4 v[8:11], v[6:7], off
.LBB0_4:
	s_or_b64 exec, exec, s[16:17]
	v_or_b32_e32 v2, 32, v2
	v_cmp_gt_i32_e32 vcc, s12, v2
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, 0
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_6
	v_lshlrev_b32_e32 v2, 6, v2
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[2:3]
	v_mov_b32_e32 v13, 0
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[12:13]
	global_load_dwordx4 v[4:7], v[2:3], off
.LBB0_6:
	s_or_b64 exec, exec, s[16:17]
	s_bfe_u32 s21, s15, 0x20006
	v_lshlrev_b32_e32 v2, 4, v0
	v_and_b32_e32 v14, 0x70, v0
	s_waitcnt lgkmcnt(0)
	s_ashr_i32 s15, s14, 31
	v_xad_u32 v2, v2, v14, 0
	s_lshl_b64 s[2:3], s[14:15], 5
	s_waitcnt vmcnt(0)
	ds_write_b128 v2, v[8:11]
	ds_write_b128 v2, v[4:7] offset:4096
	v_or_b32_e32 v10, s2, v58
	v_mov_b32_e32 v11, s3
	v_lshlrev_b64 v[10:11], 7, v[10:11]
	v_mov_b32_e32 v13, 0
	v_lshl_add_u64 v[10:11], s[4:5], 0, v[10:11]
	v_lshl_add_u64 v[10:11], v[10:11], 0, v[12:13]
	v_lshrrev_b32_e32 v13, 1, v14
	v_xor_b32_e32 v13, v1, v13
	v_and_b32_e32 v16, 15, v0
	v_and_b32_e32 v20, 0xc0, v0
	v_and_b32_e32 v18, 0x70, v1
	v_sub_u32_e32 v13, v13, v1
	v_and_b32_e32 v21, 63, v0
	v_lshlrev_b32_e32 v17, 7, v16
	v_and_b32_e32 v19, 48, v0
	v_lshl_or_b32 v2, v20, 5, v18
	v_ashrrev_i32_e32 v13, 3, v13
	v_bitop3_b32 v2, v2, v17, v19 bitop3:0xde
	v_cmp_gt_i32_e32 vcc, s12, v58
	v_add_u32_e32 v59, v13, v21
	v_add_u32_e32 v3, 0, v2
	v_xad_u32 v2, v2, 64, 0
	s_and_b64 s[14:15], vcc, s[0:1]
	v_lshlrev_b32_e32 v60, 2, v59
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b128 v[6:9], v3
	ds_read_b128 v[2:5], v2
	v_cndmask_b32_e64 v15, 0, 1, s[14:15]
	ds_bpermute_b32 v10, v60, v10
	ds_bpermute_b32 v11, v60, v11
	v_cmp_ne_u32_e32 vcc, 0, v15
	s_lshl_b32 s19, s21, 10
	s_xor_b64 s[14:15], s[14:15], -1
	v_lshrrev_b64 v[14:15], v59, vcc
	v_and_b32_e32 v14, 1, v14
	s_add_i32 s22, s19, 0
	v_cmp_eq_u32_e32 vcc, 1, v14
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_8
	s_mov_b32 m0, s22
	s_nop 0
	global_load_lds_dwordx4 v[10:11], off
.LBB0_8:
	s_or_b64 exec, exec, s[16:17]
	v_lshlrev_b32_e32 v61, 4, v21
	v_lshlrev_b32_e32 v62, 4, v13
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_10
	v_mov_b32_e32 v22, 0
	v_add3_u32 v10, s22, v61, v62
	v_mov_b32_e32 v23, v22
	v_mov_b32_e32 v24, v22
	v_mov_b32_e32 v25, v22
	ds_write_b128 v10, v[22:25]
.LBB0_10:
	s_or_b64 exec, exec, s[16:17]
	v_lshrrev_b32_e32 v63, 5, v0
	v_lshlrev_b32_e32 v13, 1, v0
	v_or_b32_e32 v10, s2, v63
	v_mov_b32_e32 v11, s3
	v_and_b32_e32 v14, 62, v13
	v_lshlrev_b64 v[10:11], 7, v[10:11]
	v_mov_b32_e32 v15, 0
	v_lshl_add_u64 v[10:11], s[6:7], 0, v[10:11]
	v_lshlrev_b32_e32 v14, 1, v14
	v_lshl_add_u64 v[10:11], v[10:11], 0, v[14:15]
	v_lshrrev_b32_e32 v15, 4, v20
	v_xor_b32_e32 v22, v13, v15
	v_sub_u32_e32 v15, v22, v13
	v_ashrrev_i32_e32 v15, 1, v15
	v_cmp_gt_i32_e32 vcc, s12, v63
	v_add_u32_e32 v64, v15, v21
	s_and_b64 s[14:15], vcc, s[0:1]
	v_lshlrev_b32_e32 v65, 2, v64
	v_cndmask_b32_e64 v23, 0, 1, s[14:15]
	ds_bpermute_b32 v10, v65, v10
	ds_bpermute_b32 v11, v65, v11
	v_cmp_ne_u32_e32 vcc, 0, v23
	s_mul_i32 s16, s21, 0xfffffd00
	s_xor_b64 s[14:15], s[14:15], -1
	v_lshrrev_b64 v[24:25], v64, vcc
	v_and_b32_e32 v23, 1, v24
	s_add_i32 s22, s22, s16
	v_cmp_eq_u32_e32 vcc, 1, v23
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_12
	s_add_i32 m0, s22, 0x2000
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[10:11], off
.LBB0_12:
	s_or_b64 exec, exec, s[16:17]
	v_lshlrev_b32_e32 v66, 2, v21
	v_lshlrev_b32_e32 v67, 2, v15
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_14
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v10, s22, v66, v67
	v_mov_b32_e32 v11, 0
	ds_write_b32 v10, v11 offset:8192
.LBB0_14:
	s_or_b64 exec, exec, s[16:17]
	v_or_b32_e32 v69, 8, v63
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v10, s2, v69
	v_mov_b32_e32 v11, s3
	v_lshlrev_b64 v[10:11], 7, v[10:11]
	v_mov_b32_e32 v15, 0
	v_lshl_add_u64 v[10:11], s[6:7], 0, v[10:11]
	v_lshl_add_u64 v[10:11], v[10:11], 0, v[14:15]
	v_xor_b32_e32 v15, 0x210, v22
	v_sub_u32_e32 v15, v15, v13
	v_add_u32_e32 v15, 0xfffffe00, v15
	v_ashrrev_i32_e32 v15, 1, v15
	v_cmp_gt_i32_e32 vcc, s12, v69
	v_add_u32_e32 v70, v15, v21
	s_and_b64 s[14:15], vcc, s[0:1]
	v_lshlrev_b32_e32 v71, 2, v70
	v_cndmask_b32_e64 v23, 0, 1, s[14:15]
	ds_bpermute_b32 v10, v71, v10
	ds_bpermute_b32 v11, v71, v11
	v_cmp_ne_u32_e32 vcc, 0, v23
	s_xor_b64 s[14:15], s[14:15], -1
	s_nop 0
	v_lshrrev_b64 v[24:25], v70, vcc
	v_and_b32_e32 v23, 1, v24
	v_cmp_eq_u32_e32 vcc, 1, v23
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_16
	s_add_i32 m0, s22, 0x2400
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[10:11], off
.LBB0_16:
	s_or_b64 exec, exec, s[16:17]
	v_lshlrev_b32_e32 v73, 2, v15
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_18
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v10, s22, v66, v73
	v_mov_b32_e32 v11, 0
	ds_write_b32 v10, v11 offset:9216
.LBB0_18:
	s_or_b64 exec, exec, s[16:17]
	v_or_b32_e32 v74, 16, v63
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v10, s2, v74
	v_mov_b32_e32 v11, s3
	v_lshlrev_b64 v[10:11], 7, v[10:11]
	v_mov_b32_e32 v15, 0
	v_cmp_gt_i32_e32 vcc, s12, v74
	v_lshl_add_u64 v[10:11], s[6:7], 0, v[10:11]
	v_lshl_add_u64 v[10:11], v[10:11], 0, v[14:15]
	s_and_b64 s[14:15], vcc, s[0:1]
	v_cndmask_b32_e64 v15, 0, 1, s[14:15]
	ds_bpermute_b32 v10, v65, v10
	ds_bpermute_b32 v11, v65, v11
	v_cmp_ne_u32_e32 vcc, 0, v15
	s_xor_b64 s[14:15], s[14:15], -1
	s_nop 0
	v_lshrrev_b64 v[24:25], v64, vcc
	v_and_b32_e32 v15, 1, v24
	v_cmp_eq_u32_e32 vcc, 1, v15
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_20
	s_add_i32 m0, s22, 0x2800
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[10:11], off
.LBB0_20:
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_22
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v10, s22, v66, v67
	v_mov_b32_e32 v11, 0
	ds_write_b32 v10, v11 offset:10240
.LBB0_22:
	s_or_b64 exec, exec, s[16:17]
	v_xor_b32_e32 v22, 0x610, v22
	v_or_b32_e32 v77, 24, v63
	v_sub_u32_e32 v13, v22, v13
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v10, s2, v77
	v_mov_b32_e32 v11, s3
	v_add_u32_e32 v13, 0xfffffa00, v13
	v_lshlrev_b64 v[10:11], 7, v[10:11]
	v_ashrrev_i32_e32 v13, 1, v13
	v_mov_b32_e32 v15, 0
	v_cmp_gt_i32_e32 vcc, s12, v77
	v_lshl_add_u64 v[10:11], s[6:7], 0, v[10:11]
	v_add_u32_e32 v78, v13, v21
	v_lshl_add_u64 v[10:11], v[10:11], 0, v[14:15]
	s_and_b64 s[0:1], vcc, s[0:1]
	v_lshlrev_b32_e32 v79, 2, v78
	v_cndmask_b32_e64 v15, 0, 1, s[0:1]
	ds_bpermute_b32 v10, v79, v10
	ds_bpermute_b32 v11, v79, v11
	v_cmp_ne_u32_e32 vcc, 0, v15
	s_xor_b64 s[0:1], s[0:1], -1
	s_nop 0
	v_lshrrev_b64 v[22:23], v78, vcc
	v_and_b32_e32 v15, 1, v22
	v_cmp_eq_u32_e32 vcc, 1, v15
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_24
	s_add_i32 m0, s22, 0x2c00
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[10:11], off
.LBB0_24:
	s_or_b64 exec, exec, s[2:3]
	v_lshlrev_b32_e32 v80, 2, v13
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_26
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v10, s22, v66, v80
	v_mov_b32_e32 v11, 0
	ds_write_b32 v10, v11 offset:11264
.LBB0_26:
	s_or_b64 exec, exec, s[2:3]
	s_sub_i32 s14, s18, 32
	s_waitcnt lgkmcnt(0)
	v_lshrrev_b32_e32 v10, 2, v20
	s_mov_b32 s15, 0
	s_cmp_gt_i32 s14, 0
	v_lshlrev_b32_e32 v11, 5, v0
	v_and_b32_e32 v20, 24, v1
	v_and_b32_e32 v21, 56, v0
	s_cbranch_scc1 .LBB0_28
	v_and_b32_e32 v1, 0x780, v11
	v_bitop3_b32 v76, v1, v21, v20 bitop3:0x36
	v_xor_b32_e32 v75, 32, v76
	s_mov_b64 s[0:1], 0
	s_branch .LBB0_29
.LBB0_28:
	s_mov_b64 s[0:1], -1
.LBB0_29:
	v_lshrrev_b32_e32 v68, 2, v19
	v_or3_b32 v1, v16, v10, s20
	s_andn2_b64 vcc, exec, s[0:1]
	v_bitop3_b32 v72, v17, v19, v18 bitop3:0x36
	s_cbranch_vccnz .LBB0_53
	v_mov_b32_e32 v10, 0
	v_and_b32_e32 v11, 0x780, v11
	v_mov_b32_e32 v13, v10
	v_mov_b32_e32 v15, v10
	v_bitop3_b32 v76, v11, v21, v20 bitop3:0x36
	v_accvgpr_write_b32 a3, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a15, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a12, 0
	v_lshl_add_u64 v[32:33], s[4:5], 0, v[12:13]
	v_lshl_add_u64 v[34:35], s[6:7], 0, v[14:15]
	s_lshl_b32 s4, s21, 8
	v_xor_b32_e32 v81, 64, v72
	v_xor_b32_e32 v75, 32, v76
	v_or_b32_e32 v82, 32, v58
	s_mov_b32 s16, 0
	s_add_i32 s20, 0, 0x2000
	v_or_b32_e32 v83, 32, v77
	v_mov_b32_e32 v84, 0xff800000
	s_mov_b32 s5, 0xc2fc0000
	v_mov_b32_e32 v11, v10
	v_mov_b32_e32 v12, v10
	v_mov_b32_e32 v85, 0x42800000
	v_not_b32_e32 v86, 63
	s_mov_b32 s6, 0
	v_mov_b32_e32 v87, 0xff800000
	v_mov_b32_e32 v88, 0xff800000
	v_mov_b32_e32 v89, 0xff800000
	v_mov_b32_e32 v90, 0xff800000
	s_mov_b32 s17, 0
	v_mov_b32_e32 v36, v10
	v_mov_b32_e32 v37, v10
	v_mov_b32_e32 v30, v10
	v_mov_b32_e32 v31, v10
.LBB0_31:
	s_add_i32 s0, s6, 1
	s_cmp_lt_i32 s0, 2
	s_cselect_b32 s6, s0, 0
	s_add_i32 s7, s17, 32
	s_ashr_i32 s0, s7, 5
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s8, s0
	s_addc_u32 s1, s9, s1
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_barrier
	global_load_dword v14, v10, s[0:1]
	v_add_u32_e32 v16, s17, v82
	s_lshl_b32 s0, s6, 12
	s_add_i32 s15, s0, 0
	v_cmp_gt_i32_e64 s[0:1], s12, v16
	v_cmp_le_i32_e32 vcc, s12, v16
	v_accvgpr_read_b32 v53, a3
	v_lshrrev_b64 v[16:17], v59, s[0:1]
	v_and_b32_e32 v16, 1, v16
	v_accvgpr_read_b32 v52, a2
	v_accvgpr_read_b32 v51, a1
	v_accvgpr_read_b32 v50, a0
	v_accvgpr_read_b32 v49, a7
	v_accvgpr_read_b32 v48, a6
	v_accvgpr_read_b32 v47, a5
	v_accvgpr_read_b32 v46, a4
	v_accvgpr_read_b32 v45, a11
	v_accvgpr_read_b32 v44, a10
	v_accvgpr_read_b32 v43, a9
	v_accvgpr_read_b32 v42, a8
	v_accvgpr_read_b32 v41, a15
	v_accvgpr_read_b32 v40, a14
	v_accvgpr_read_b32 v39, a13
	v_accvgpr_read_b32 v38, a12
	s_add_i32 s21, s15, s19
	v_cmp_eq_u32_e64 s[0:1], 1, v16
	s_waitcnt vmcnt(0)
	v_ashrrev_i32_e32 v15, 31, v14
	v_lshlrev_b64 v[54:55], 5, v[14:15]
	v_or_b32_e32 v14, v54, v58
	v_mov_b32_e32 v15, v55
	v_lshlrev_b64 v[14:15], 7, v[14:15]
	v_lshl_add_u64 v[14:15], v[32:33], 0, v[14:15]
	ds_bpermute_b32 v14, v60, v14
	ds_bpermute_b32 v15, v60, v15
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_33
	s_mov_b32 m0, s21
	s_waitcnt lgkmcnt(0)
	global_load_lds_dwordx4 v[14:15], off
.LBB0_33:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_35
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v14, s21, v61, v62
	ds_write_b128 v14, v[10:13]
.LBB0_35:
	s_or_b64 exec, exec, s[0:1]
	v_or_b32_e32 v56, v54, v63
	v_mov_b32_e32 v57, v55
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v14, s16, v72
	v_lshlrev_b64 v[56:57], 7, v[56:57]
	v_add_u32_e32 v91, s17, v63
	ds_read_b128 v[26:29], v14
	ds_read_b128 v[18:21], v14 offset:2048
	v_add_u32_e32 v14, s16, v81
	v_lshl_add_u64 v[56:57], v[34:35], 0, v[56:57]
	v_add_u32_e32 v92, 32, v91
	ds_read_b128 v[22:25], v14
	ds_read_b128 v[14:17], v14 offset:2048
	ds_bpermute_b32 v56, v65, v56
	ds_bpermute_b32 v57, v65, v57
	v_cmp_gt_i32_e64 s[0:1], s12, v92
	v_cmp_le_i32_e32 vcc, s12, v92
	s_add_i32 s16, s15, s4
	v_lshrrev_b64 v[92:93], v64, s[0:1]
	v_and_b32_e32 v92, 1, v92
	v_cmp_eq_u32_e64 s[0:1], 1, v92
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_37
	s_add_i32 m0, s16, 0x2000
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[56:57], off
.LBB0_37:
	s_or_b64 exec, exec, s[2:3]
	v_add3_u32 v92, s16, v66, v67
	s_and_saveexec_b64 s[0:1], vcc
	ds_write_b32 v92, v10 offset:8192
	s_or_b64 exec, exec, s[0:1]
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v56, v54, v69
	v_mov_b32_e32 v57, v55
	v_lshlrev_b64 v[56:57], 7, v[56:57]
	v_lshl_add_u64 v[56:57], v[34:35], 0, v[56:57]
	v_add_u32_e32 v93, 40, v91
	ds_bpermute_b32 v56, v71, v56
	ds_bpermute_b32 v57, v71, v57
	v_cmp_gt_i32_e64 s[0:1], s12, v93
	v_cmp_le_i32_e32 vcc, s12, v93
	s_nop 0
	v_lshrrev_b64 v[94:95], v70, s[0:1]
	v_and_b32_e32 v93, 1, v94
	v_cmp_eq_u32_e64 s[0:1], 1, v93
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_41
	s_add_i32 m0, s16, 0x2400
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[56:57], off
.LBB0_41:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_43
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v56, s16, v66, v73
	ds_write_b32 v56, v10 offset:9216
.LBB0_43:
	s_or_b64 exec, exec, s[0:1]
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v56, v54, v74
	v_mov_b32_e32 v57, v55
	v_lshlrev_b64 v[56:57], 7, v[56:57]
	v_lshl_add_u64 v[56:57], v[34:35], 0, v[56:57]
	v_add_u32_e32 v91, 48, v91
	ds_bpermute_b32 v56, v65, v56
	ds_bpermute_b32 v57, v65, v57
	v_cmp_gt_i32_e64 s[0:1], s12, v91
	v_cmp_le_i32_e32 vcc, s12, v91
	s_nop 0
	v_lshrrev_b64 v[94:95], v64, s[0:1]
	v_and_b32_e32 v91, 1, v94
	v_cmp_eq_u32_e64 s[0:1], 1, v91
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_45
	s_add_i32 m0, s16, 0x2800
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[56:57], off
.LBB0_45:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[0:1], vcc
	ds_write_b32 v92, v10 offset:10240
	s_or_b64 exec, exec, s[0:1]
	v_or_b32_e32 v54, v54, v77
	v_lshlrev_b64 v[54:55], 7, v[54:55]
	v_lshl_add_u64 v[54:55], v[34:35], 0, v[54:55]
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v56, s17, v83
	ds_bpermute_b32 v54, v79, v54
	ds_bpermute_b32 v55, v79, v55
	v_cmp_gt_i32_e64 s[0:1], s12, v56
	v_cmp_le_i32_e32 vcc, s12, v56
	s_nop 0
	v_lshrrev_b64 v[56:57], v78, s[0:1]
	v_and_b32_e32 v56, 1, v56
	v_cmp_eq_u32_e64 s[0:1], 1, v56
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_49
	s_add_i32 m0, s16, 0x2c00
	s_waitcnt lgkmcnt(0)
	global_load_lds_dword v[54:55], off
.LBB0_49:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_51
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v54, s16, v66, v80
	ds_write_b32 v54, v10 offset:11264
.LBB0_51:
	s_or_b64 exec, exec, s[0:1]
	v_mfma_f32_16x16x32_bf16 a[0:3], v[26:29], v[6:9], 0
	s_waitcnt lgkmcnt(0)
	v_add_u32_e32 v54, s20, v76
	v_add_u32_e32 v26, s20, v75
	ds_read_b64_tr_b16 v[92:93], v54
	ds_read_b64_tr_b16 v[94:95], v54 offset:2048
	ds_read_b64_tr_b16 v[98:99], v54 offset:2112
	ds_read_b64_tr_b16 v[96:97], v54 offset:64
	v_mfma_f32_16x16x32_bf16 a[0:3], v[22:25], v[2:5], a[0:3]
	ds_read_b64_tr_b16 v[100:101], v26
	ds_read_b64_tr_b16 v[102:103], v26 offset:2048
	ds_read_b64_tr_b16 v[106:107], v26 offset:2112
	ds_read_b64_tr_b16 v[104:105], v26 offset:64
	s_add_i32 s16, s15, 0x2000
	s_cmp_lt_i32 s7, s14
	v_mfma_f32_16x16x32_bf16 a[4:7], v[18:21], v[6:9], 0
	s_nop 0
	v_accvgpr_read_b32 v22, a0
	v_accvgpr_read_b32 v18, a1
	v_accvgpr_read_b32 v19, a2
	v_accvgpr_read_b32 v20, a3
	v_mfma_f32_16x16x32_bf16 a[0:3], v[14:17], v[2:5], a[4:7]
	v_mul_f32_e32 v21, s13, v22
	v_add_u32_e32 v22, s17, v68
	v_add_u32_e32 v23, 1, v22
	v_cmp_le_i32_e32 vcc, v22, v1
	v_mul_f32_e32 v18, s13, v18
	v_add_u32_e32 v24, 2, v22
	v_cndmask_b32_e32 v21, v84, v21, vcc
	v_cmp_le_i32_e32 vcc, v23, v1
	v_mul_f32_e32 v19, s13, v19
	v_add_u32_e32 v25, 3, v22
	v_cndmask_b32_e32 v18, v84, v18, vcc
	v_cmp_le_i32_e32 vcc, v24, v1
	v_accvgpr_read_b32 v14, a0
	v_mul_f32_e32 v20, s13, v20
	v_add_u32_e32 v26, 16, v22
	v_cndmask_b32_e32 v19, v84, v19, vcc
	v_cmp_le_i32_e32 vcc, v25, v1
	v_accvgpr_read_b32 v15, a1
	v_mul_f32_e32 v14, s13, v14
	v_add_u32_e32 v27, 17, v22
	v_cndmask_b32_e32 v20, v84, v20, vcc
	v_cmp_le_i32_e32 vcc, v26, v1
	v_accvgpr_read_b32 v16, a2
	v_mul_f32_e32 v15, s13, v15
	v_add_u32_e32 v28, 18, v22
	v_add_u32_e32 v29, 19, v22
	v_cndmask_b32_e32 v22, v84, v14, vcc
	v_cmp_le_i32_e32 vcc, v27, v1
	v_accvgpr_read_b32 v17, a3
	v_mul_f32_e32 v16, s13, v16
	v_cndmask_b32_e32 v23, v84, v15, vcc
	v_cmp_le_i32_e32 vcc, v28, v1
	v_max_f32_e32 v14, v21, v18
	v_mul_f32_e32 v17, s13, v17
	v_cndmask_b32_e32 v24, v84, v16, vcc
	v_cmp_le_i32_e32 vcc, v29, v1
	v_max3_f32 v14, v14, v19, v20
	v_max3_f32 v14, v14, v22, v23
	v_cndmask_b32_e32 v17, v84, v17, vcc
	v_max3_f32 v14, v14, v24, v17
	v_mov_b32_e32 v15, v14
	s_nop 1
	v_permlane32_swap_b32_e32 v14, v15
	v_max_f32_e32 v15, v15, v15
	v_max_f32_e32 v14, v14, v14
	v_max_f32_e32 v14, v14, v15
	v_mov_b32_e32 v15, v14
	s_nop 1
	v_permlane16_swap_b32_e32 v14, v15
	v_max_f32_e32 v15, v15, v15
	v_max_f32_e32 v14, v14, v14
	v_max_f32_e32 v25, v14, v15
	v_max_f32_e32 v26, v90, v90
	v_max_f32_e32 v26, v26, v25
	v_max_f32_e32 v14, v87, v87
	v_max_f32_e32 v15, v88, v88
	v_max_f32_e32 v16, v89, v89
	v_sub_f32_e32 v21, v21, v26
	v_max_f32_e32 v14, v14, v25
	v_max_f32_e32 v15, v15, v25
	v_max_f32_e32 v16, v16, v25
	v_mul_f32_e32 v25, 0x3fb8aa3b, v21
	v_cmp_gt_f32_e32 vcc, s5, v25
	v_sub_f32_e32 v18, v18, v26
	v_sub_f32_e32 v19, v19, v26
	v_cndmask_b32_e32 v25, 0, v85, vcc
	v_fmac_f32_e32 v25, 0x3fb8aa3b, v21
	v_exp_f32_e32 v21, v25
	v_mul_f32_e32 v25, 0x3fb8aa3b, v18
	v_cmp_gt_f32_e64 s[0:1], s5, v25
	v_sub_f32_e32 v20, v20, v26
	v_sub_f32_e32 v22, v22, v26
	v_cndmask_b32_e64 v25, 0, v85, s[0:1]
	v_fmac_f32_e32 v25, 0x3fb8aa3b, v18
	v_exp_f32_e32 v18, v25
	v_cndmask_b32_e32 v25, 0, v86, vcc
	v_ldexp_f32 v21, v21, v25
	v_cndmask_b32_e64 v25, 0, v86, s[0:1]
	v_ldexp_f32 v25, v18, v25
	v_mul_f32_e32 v18, 0x3fb8aa3b, v19
	v_cmp_gt_f32_e32 vcc, s5, v18
	v_sub_f32_e32 v23, v23, v26
	v_sub_f32_e32 v24, v24, v26
	v_cndmask_b32_e32 v18, 0, v85, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v19
	v_mul_f32_e32 v19, 0x3fb8aa3b, v20
	v_cmp_gt_f32_e64 s[0:1], s5, v19
	v_exp_f32_e32 v18, v18
	v_sub_f32_e32 v17, v17, v26
	v_cndmask_b32_e64 v19, 0, v85, s[0:1]
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v20
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e32 v20, 0, v86, vcc
	v_ldexp_f32 v27, v18, v20
	v_cndmask_b32_e64 v18, 0, v86, s[0:1]
	v_ldexp_f32 v28, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v22
	v_cmp_gt_f32_e32 vcc, s5, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v23
	v_cmp_gt_f32_e64 s[0:1], s5, v19
	v_cndmask_b32_e32 v18, 0, v85, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v22
	v_cndmask_b32_e64 v19, 0, v85, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v23
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e32 v20, 0, v86, vcc
	v_ldexp_f32 v29, v18, v20
	v_cndmask_b32_e64 v18, 0, v86, s[0:1]
	v_ldexp_f32 v54, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v24
	v_cmp_gt_f32_e32 vcc, s5, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v17
	v_cmp_gt_f32_e64 s[0:1], s5, v19
	v_cndmask_b32_e32 v18, 0, v85, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v24
	v_cndmask_b32_e64 v19, 0, v85, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v17
	v_exp_f32_e32 v17, v19
	v_cndmask_b32_e32 v19, 0, v86, vcc
	v_ldexp_f32 v24, v18, v19
	v_cndmask_b32_e64 v18, 0, v86, s[0:1]
	v_ldexp_f32 v17, v17, v18
	v_sub_f32_e32 v18, v87, v14
	v_mul_f32_e32 v23, 0x3fb8aa3b, v18
	v_cmp_gt_f32_e32 vcc, s5, v23
	v_sub_f32_e32 v19, v88, v15
	v_sub_f32_e32 v20, v89, v16
	v_cndmask_b32_e32 v23, 0, v85, vcc
	v_fmac_f32_e32 v23, 0x3fb8aa3b, v18
	v_exp_f32_e32 v18, v23
	v_mul_f32_e32 v23, 0x3fb8aa3b, v19
	v_cmp_gt_f32_e64 s[0:1], s5, v23
	v_sub_f32_e32 v22, v90, v26
	s_nop 0
	v_cndmask_b32_e64 v23, 0, v85, s[0:1]
	v_fmac_f32_e32 v23, 0x3fb8aa3b, v19
	v_exp_f32_e32 v19, v23
	v_cndmask_b32_e32 v23, 0, v86, vcc
	v_ldexp_f32 v18, v18, v23
	v_cndmask_b32_e64 v23, 0, v86, s[0:1]
	v_ldexp_f32 v19, v19, v23
	v_mul_f32_e32 v23, 0x3fb8aa3b, v20
	v_cmp_gt_f32_e32 vcc, s5, v23
	s_nop 1
	v_cndmask_b32_e32 v23, 0, v85, vcc
	v_fmac_f32_e32 v23, 0x3fb8aa3b, v20
	v_exp_f32_e32 v20, v23
	v_mul_f32_e32 v23, 0x3fb8aa3b, v22
	v_cmp_gt_f32_e64 s[0:1], s5, v23
	s_nop 1
	v_cndmask_b32_e64 v23, 0, v85, s[0:1]
	v_fmac_f32_e32 v23, 0x3fb8aa3b, v22
	v_exp_f32_e32 v23, v23
	v_cndmask_b32_e32 v22, 0, v86, vcc
	v_ldexp_f32 v22, v20, v22
	v_cndmask_b32_e64 v20, 0, v86, s[0:1]
	v_ldexp_f32 v23, v23, v20
	v_add_f32_e32 v20, v21, v25
	v_add_f32_e32 v20, v27, v20
	v_add_f32_e32 v20, v28, v20
	v_add_f32_e32 v20, v29, v20
	v_add_f32_e32 v20, v54, v20
	v_add_f32_e32 v20, v24, v20
	v_add_f32_e32 v20, v17, v20
	v_mov_b32_e32 v55, v20
	s_nop 1
	v_permlane32_swap_b32_e32 v20, v55
	v_add_f32_e32 v20, v20, v55
	v_mov_b32_e32 v55, v20
	s_nop 1
	v_permlane16_swap_b32_e32 v20, v55
	v_add_f32_e32 v20, v20, v55
	v_pk_fma_f32 v[36:37], v[36:37], v[18:19], v[20:21] op_sel_hi:[1,1,0]
	v_cvt_pk_bf16_f32 v19, v27, v28
	v_mov_b32_e32 v28, v23
	v_pk_fma_f32 v[30:31], v[30:31], v[22:23], v[20:21] op_sel_hi:[1,1,0]
	v_pk_mul_f32 v[22:23], v[50:51], v[28:29] op_sel_hi:[1,0]
	v_cvt_pk_bf16_f32 v18, v21, v25
	v_cvt_pk_bf16_f32 v21, v24, v17
	v_pk_mul_f32 v[24:25], v[52:53], v[28:29] op_sel_hi:[1,0]
	v_cvt_pk_bf16_f32 v20, v29, v54
	v_accvgpr_write_b32 a0, v22
	v_accvgpr_write_b32 a1, v23
	v_accvgpr_write_b32 a2, v24
	v_accvgpr_write_b32 a3, v25
	v_pk_mul_f32 v[22:23], v[46:47], v[28:29] op_sel_hi:[1,0]
	v_pk_mul_f32 v[24:25], v[48:49], v[28:29] op_sel_hi:[1,0]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_bf16 a[0:3], v[92:95], v[18:21], a[0:3]
	v_accvgpr_write_b32 a4, v22
	v_accvgpr_write_b32 a5, v23
	v_accvgpr_write_b32 a6, v24
	v_accvgpr_write_b32 a7, v25
	v_pk_mul_f32 v[22:23], v[42:43], v[28:29] op_sel_hi:[1,0]
	v_pk_mul_f32 v[24:25], v[44:45], v[28:29] op_sel_hi:[1,0]
	v_mfma_f32_16x16x32_bf16 a[4:7], v[100:103], v[18:21], a[4:7]
	v_accvgpr_write_b32 a8, v22
	v_accvgpr_write_b32 a9, v23
	v_accvgpr_write_b32 a10, v24
	v_accvgpr_write_b32 a11, v25
	v_pk_mul_f32 v[22:23], v[38:39], v[28:29] op_sel_hi:[1,0]
	v_pk_mul_f32 v[24:25], v[40:41], v[28:29] op_sel_hi:[1,0]
	v_mfma_f32_16x16x32_bf16 a[8:11], v[96:99], v[18:21], a[8:11]
	v_accvgpr_write_b32 a12, v22
	v_accvgpr_write_b32 a13, v23
	v_accvgpr_write_b32 a14, v24
	v_accvgpr_write_b32 a15, v25
	s_nop 1
	v_mfma_f32_16x16x32_bf16 a[12:15], v[104:107], v[18:21], a[12:15]
	s_cbranch_scc0 .LBB0_54
	s_mov_b32 s20, s16
	s_mov_b32 s16, s15
	v_mov_b32_e32 v87, v14
	v_mov_b32_e32 v88, v15
	v_mov_b32_e32 v89, v16
	v_mov_b32_e32 v90, v26
	s_mov_b32 s17, s7
	s_branch .LBB0_31
.LBB0_53:
	s_add_i32 s16, 0, 0x2000
	v_mov_b32_e32 v26, 0xff800000
	v_mov_b32_e32 v31, 0
	v_accvgpr_write_b32 a12, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a15, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a3, 0
.LBB0_54:
	v_add_u32_e32 v27, s16, v76
	s_waitcnt vmcnt(0) lgkmcnt(0)
	s_barrier
	ds_read_b64_tr_b16 v[46:47], v27
	ds_read_b64_tr_b16 v[48:49], v27 offset:2048
	ds_read_b64_tr_b16 v[40:41], v27 offset:2112
	ds_read_b64_tr_b16 v[38:39], v27 offset:64
	v_add_u32_e32 v27, s16, v75
	ds_read_b64_tr_b16 v[42:43], v27
	ds_read_b64_tr_b16 v[44:45], v27 offset:2048
	ds_read_b64_tr_b16 v[36:37], v27 offset:2112
	ds_read_b64_tr_b16 v[34:35], v27 offset:64
	s_add_i32 s0, s18, 31
	s_cmp_gt_i32 s0, 31
	v_accvgpr_read_b32 v10, a12
	v_accvgpr_read_b32 v11, a13
	v_accvgpr_read_b32 v12, a14
	v_accvgpr_read_b32 v13, a15
	v_accvgpr_read_b32 v14, a8
	v_accvgpr_read_b32 v15, a9
	v_accvgpr_read_b32 v16, a10
	v_accvgpr_read_b32 v17, a11
	v_accvgpr_read_b32 v18, a4
	v_accvgpr_read_b32 v19, a5
	v_accvgpr_read_b32 v20, a6
	v_accvgpr_read_b32 v21, a7
	v_accvgpr_read_b32 v22, a0
	v_accvgpr_read_b32 v23, a1
	v_accvgpr_read_b32 v24, a2
	v_accvgpr_read_b32 v25, a3
	s_cselect_b64 s[2:3], -1, 0
	s_cmp_lt_i32 s0, 32
	v_accvgpr_write_b32 a23, 0
	v_accvgpr_write_b32 a22, 0
	v_accvgpr_write_b32 a21, 0
	v_accvgpr_write_b32 a20, 0
	v_accvgpr_write_b32 a19, 0
	v_accvgpr_write_b32 a18, 0
	v_accvgpr_write_b32 a17, 0
	v_accvgpr_write_b32 a16, 0
	s_cbranch_scc1 .LBB0_56
	v_add_u32_e32 v27, s15, v72
	ds_read_b128 v[50:53], v27
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_bf16 a[16:19], v[50:53], v[6:9], 0
	ds_read_b128 v[50:53], v27 offset:2048
	v_xad_u32 v27, v72, 64, s15
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_bf16 a[20:23], v[50:53], v[6:9], 0
	ds_read_b128 v[6:9], v27
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_bf16 a[16:19], v[6:9], v[2:5], a[16:19]
	ds_read_b128 v[6:9], v27 offset:2048
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_bf16 a[20:23], v[6:9], v[2:5], a[20:23]
.LBB0_56:
	s_ashr_i32 s1, s0, 31
	s_lshr_b32 s1, s1, 27
	s_add_i32 s0, s0, s1
	s_ashr_i32 s0, s0, 5
	s_max_i32 s0, s0, 1
	s_lshl_b32 s0, s0, 5
	s_sub_i32 s0, s0, 32
	v_accvgpr_read_b32 v9, a16
	v_or_b32_e32 v27, s0, v68
	v_accvgpr_read_b32 v8, a17
	v_mul_f32_e32 v9, s13, v9
	v_or_b32_e32 v28, 1, v27
	v_mov_b32_e32 v52, 0xff800000
	v_cmp_le_i32_e32 vcc, v27, v1
	v_accvgpr_read_b32 v7, a18
	v_mul_f32_e32 v8, s13, v8
	v_or_b32_e32 v29, 2, v27
	v_cndmask_b32_e32 v9, v52, v9, vcc
	v_cmp_le_i32_e32 vcc, v28, v1
	v_accvgpr_read_b32 v6, a19
	v_mul_f32_e32 v7, s13, v7
	v_or_b32_e32 v30, 3, v27
	v_cndmask_b32_e32 v8, v52, v8, vcc
	v_cmp_le_i32_e32 vcc, v29, v1
	v_accvgpr_read_b32 v5, a20
	v_mul_f32_e32 v6, s13, v6
	v_or_b32_e32 v32, 16, v27
	v_cndmask_b32_e32 v7, v52, v7, vcc
	v_cmp_le_i32_e32 vcc, v30, v1
	v_accvgpr_read_b32 v4, a21
	v_mul_f32_e32 v5, s13, v5
	v_or_b32_e32 v33, 17, v27
	v_cndmask_b32_e32 v6, v52, v6, vcc
	v_cmp_le_i32_e32 vcc, v32, v1
	v_accvgpr_read_b32 v3, a22
	v_mul_f32_e32 v4, s13, v4
	v_or_b32_e32 v50, 18, v27
	v_cndmask_b32_e32 v5, v52, v5, vcc
	v_cmp_le_i32_e32 vcc, v33, v1
	v_accvgpr_read_b32 v2, a23
	v_mul_f32_e32 v3, s13, v3
	v_or_b32_e32 v51, 19, v27
	v_cndmask_b32_e32 v4, v52, v4, vcc
	v_cmp_le_i32_e32 vcc, v50, v1
	v_mul_f32_e32 v2, s13, v2
	s_mov_b32 s4, 0xc2fc0000
	v_cndmask_b32_e32 v3, v52, v3, vcc
	v_cmp_le_i32_e32 vcc, v51, v1
	s_nop 1
	v_cndmask_b32_e32 v27, v52, v2, vcc
	v_max_f32_e32 v2, v9, v8
	v_max3_f32 v2, v2, v7, v6
	v_max3_f32 v2, v2, v5, v4
	v_max3_f32 v2, v2, v3, v27
	v_mov_b32_e32 v28, v2
	s_nop 1
	v_permlane32_swap_b32_e32 v2, v28
	v_max_f32_e32 v28, v28, v28
	v_max_f32_e32 v2, v2, v2
	v_max_f32_e32 v2, v2, v28
	v_mov_b32_e32 v28, v2
	s_nop 1
	v_permlane16_swap_b32_e32 v2, v28
	v_max3_f32 v2, v26, v2, v28
	v_sub_f32_e32 v9, v9, v2
	v_sub_f32_e32 v8, v8, v2
	v_sub_f32_e32 v32, v3, v2
	v_mul_f32_e32 v3, 0x3fb8aa3b, v9
	v_sub_f32_e32 v28, v6, v2
	v_sub_f32_e32 v30, v4, v2
	v_mov_b32_e32 v4, 0x42800000
	v_cmp_gt_f32_e32 vcc, s4, v3
	v_mul_f32_e32 v6, 0x3fb8aa3b, v8
	v_cmp_gt_f32_e64 s[0:1], s4, v6
	v_cndmask_b32_e32 v3, 0, v4, vcc
	v_fmac_f32_e32 v3, 0x3fb8aa3b, v9
	v_cndmask_b32_e64 v6, 0, v4, s[0:1]
	v_sub_f32_e32 v29, v5, v2
	v_exp_f32_e32 v5, v3
	v_fmac_f32_e32 v6, 0x3fb8aa3b, v8
	v_exp_f32_e32 v6, v6
	v_not_b32_e32 v3, 63
	v_cndmask_b32_e32 v8, 0, v3, vcc
	v_sub_f32_e32 v7, v7, v2
	v_ldexp_f32 v5, v5, v8
	v_cndmask_b32_e64 v8, 0, v3, s[0:1]
	v_ldexp_f32 v6, v6, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v7
	v_cmp_gt_f32_e32 vcc, s4, v8
	v_sub_f32_e32 v33, v27, v2
	v_mul_f32_e32 v27, 0x3fb8aa3b, v30
	v_cndmask_b32_e32 v8, 0, v4, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v7
	v_exp_f32_e32 v7, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v28
	v_cmp_gt_f32_e64 s[0:1], s4, v8
	v_cndmask_b32_e32 v9, 0, v3, vcc
	v_ldexp_f32 v7, v7, v9
	v_cndmask_b32_e64 v8, 0, v4, s[0:1]
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v28
	v_exp_f32_e32 v8, v8
	v_cndmask_b32_e64 v9, 0, v3, s[0:1]
	v_cmp_gt_f32_e64 s[0:1], s4, v27
	v_ldexp_f32 v8, v8, v9
	v_mul_f32_e32 v9, 0x3fb8aa3b, v29
	v_cmp_gt_f32_e32 vcc, s4, v9
	v_cndmask_b32_e64 v27, 0, v4, s[0:1]
	v_fmac_f32_e32 v27, 0x3fb8aa3b, v30
	v_cndmask_b32_e32 v9, 0, v4, vcc
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v29
	v_exp_f32_e32 v9, v9
	v_exp_f32_e32 v27, v27
	v_cndmask_b32_e32 v28, 0, v3, vcc
	v_mul_f32_e32 v29, 0x3fb8aa3b, v33
	v_ldexp_f32 v9, v9, v28
	v_cndmask_b32_e64 v28, 0, v3, s[0:1]
	v_ldexp_f32 v27, v27, v28
	v_mul_f32_e32 v28, 0x3fb8aa3b, v32
	v_cmp_gt_f32_e32 vcc, s4, v28
	v_cmp_gt_f32_e64 s[0:1], s4, v29
	s_nop 0
	v_cndmask_b32_e32 v28, 0, v4, vcc
	v_fmac_f32_e32 v28, 0x3fb8aa3b, v32
	v_cndmask_b32_e64 v29, 0, v4, s[0:1]
	v_exp_f32_e32 v28, v28
	v_fmac_f32_e32 v29, 0x3fb8aa3b, v33
	v_exp_f32_e32 v29, v29
	v_cndmask_b32_e32 v30, 0, v3, vcc
	v_ldexp_f32 v28, v28, v30
	v_cndmask_b32_e64 v30, 0, v3, s[0:1]
	v_ldexp_f32 v29, v29, v30
	v_add_f32_e32 v30, v5, v6
	v_add_f32_e32 v30, v7, v30
	v_add_f32_e32 v30, v8, v30
	v_add_f32_e32 v30, v9, v30
	v_add_f32_e32 v30, v27, v30
	v_add_f32_e32 v30, v28, v30
	v_add_f32_e32 v30, v29, v30
	v_mov_b32_e32 v32, v30
	s_nop 1
	v_permlane32_swap_b32_e32 v30, v32
	v_add_f32_e32 v30, v30, v32
	v_mov_b32_e32 v32, v30
	s_andn2_b64 vcc, exec, s[2:3]
	s_nop 0
	v_permlane16_swap_b32_e32 v30, v32
	s_cbranch_vccnz .LBB0_58
	v_sub_f32_e32 v2, v26, v2
	v_mul_f32_e32 v26, 0x3fb8aa3b, v2
	v_cmp_gt_f32_e32 vcc, s4, v26
	v_add_f32_e32 v32, v30, v32
	v_cvt_pk_bf16_f32 v26, v5, v6
	v_cndmask_b32_e32 v4, 0, v4, vcc
	v_fmac_f32_e32 v4, 0x3fb8aa3b, v2
	v_exp_f32_e32 v2, v4
	v_cndmask_b32_e32 v3, 0, v3, vcc
	v_cvt_pk_bf16_f32 v29, v28, v29
	v_cvt_pk_bf16_f32 v28, v9, v27
	v_ldexp_f32 v30, v2, v3
	v_pk_mul_f32 v[2:3], v[22:23], v[30:31] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[24:25], v[30:31] op_sel_hi:[1,0]
	v_cvt_pk_bf16_f32 v27, v7, v8
	v_accvgpr_write_b32 a0, v2
	v_accvgpr_write_b32 a1, v3
	v_accvgpr_write_b32 a2, v4
	v_accvgpr_write_b32 a3, v5
	v_pk_mul_f32 v[4:5], v[20:21], v[30:31] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[18:19], v[30:31] op_sel_hi:[1,0]
	s_waitcnt lgkmcnt(6)
	v_mfma_f32_16x16x32_bf16 a[0:3], v[46:49], v[26:29], a[0:3]
	v_accvgpr_write_b32 a7, v5
	v_accvgpr_write_b32 a6, v4
	v_accvgpr_write_b32 a5, v3
	v_accvgpr_write_b32 a4, v2
	v_pk_mul_f32 v[4:5], v[16:17], v[30:31] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[14:15], v[30:31] op_sel_hi:[1,0]
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_16x16x32_bf16 a[4:7], v[42:45], v[26:29], a[4:7]
	v_accvgpr_write_b32 a11, v5
	v_accvgpr_write_b32 a10, v4
	v_accvgpr_write_b32 a9, v3
	v_accvgpr_write_b32 a8, v2
	v_pk_mul_f32 v[4:5], v[12:13], v[30:31] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[10:11], v[30:31] op_sel_hi:[1,0]
	v_mfma_f32_16x16x32_bf16 a[8:11], v[38:41], v[26:29], a[8:11]
	v_accvgpr_write_b32 a15, v5
	v_accvgpr_write_b32 a14, v4
	v_accvgpr_write_b32 a13, v3
	v_accvgpr_write_b32 a12, v2
	v_fmac_f32_e32 v32, v31, v30
	v_mov_b32_e32 v31, v32
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_bf16 a[12:15], v[34:37], v[26:29], a[12:15]
.LBB0_58:
	v_accvgpr_read_b32 v2, a0
	v_div_scale_f32 v16, s[0:1], v31, v31, v2
	v_rcp_f32_e32 v17, v16
	v_accvgpr_read_b32 v3, a1
	v_accvgpr_read_b32 v4, a2
	v_accvgpr_read_b32 v5, a3
	v_fma_f32 v20, -v16, v17, 1.0
	v_fmac_f32_e32 v17, v20, v17
	v_div_scale_f32 v20, vcc, v2, v31, v2
	v_mul_f32_e32 v21, v20, v17
	v_fma_f32 v22, -v16, v21, v20
	v_fmac_f32_e32 v21, v22, v17
	v_fma_f32 v16, -v16, v21, v20
	v_div_scale_f32 v20, s[2:3], v31, v31, v3
	v_rcp_f32_e32 v22, v20
	v_div_fmas_f32 v16, v16, v17, v21
	v_div_fixup_f32 v2, v16, v31, v2
	v_accvgpr_read_b32 v6, a4
	v_fma_f32 v16, -v20, v22, 1.0
	v_fmac_f32_e32 v22, v16, v22
	v_div_scale_f32 v16, vcc, v3, v31, v3
	v_mul_f32_e32 v17, v16, v22
	v_fma_f32 v21, -v20, v17, v16
	v_fmac_f32_e32 v17, v21, v22
	v_fma_f32 v16, -v20, v17, v16
	v_div_scale_f32 v20, s[2:3], v31, v31, v4
	v_rcp_f32_e32 v21, v20
	v_div_fmas_f32 v16, v16, v22, v17
	v_div_fixup_f32 v3, v16, v31, v3
	v_accvgpr_read_b32 v7, a5
	v_fma_f32 v16, -v20, v21, 1.0
	v_fmac_f32_e32 v21, v16, v21
	v_div_scale_f32 v16, vcc, v4, v31, v4
	v_mul_f32_e32 v17, v16, v21
	v_fma_f32 v22, -v20, v17, v16
	v_fmac_f32_e32 v17, v22, v21
	v_fma_f32 v16, -v20, v17, v16
	v_div_scale_f32 v20, s[2:3], v31, v31, v5
	v_rcp_f32_e32 v22, v20
	v_div_fmas_f32 v16, v16, v21, v17
	v_div_fixup_f32 v4, v16, v31, v4
	v_accvgpr_read_b32 v8, a6
	v_fma_f32 v16, -v20, v22, 1.0
	v_fmac_f32_e32 v22, v16, v22
	v_div_scale_f32 v16, vcc, v5, v31, v5
	v_mul_f32_e32 v17, v16, v22
	v_fma_f32 v21, -v20, v17, v16
	v_fmac_f32_e32 v17, v21, v22
	v_fma_f32 v16, -v20, v17, v16
	v_div_scale_f32 v20, s[2:3], v31, v31, v6
	v_rcp_f32_e32 v21, v20
	v_div_fmas_f32 v16, v16, v22, v17
	v_div_fixup_f32 v5, v16, v31, v5
	v_accvgpr_read_b32 v9, a7
	v_fma_f32 v16, -v20, v21, 1.0
	v_fmac_f32_e32 v21, v16, v21
	v_div_scale_f32 v16, vcc, v6, v31, v6
	v_mul_f32_e32 v17, v16, v21
	v_fma_f32 v22, -v20, v17, v16
	v_fmac_f32_e32 v17, v22, v21
	v_fma_f32 v16, -v20, v17, v16
	v_div_scale_f32 v20, s[2:3], v31, v31, v7
	v_rcp_f32_e32 v22, v20
	v_div_fmas_f32 v16, v16, v21, v17
	v_div_fixup_f32 v16, v16, v31, v6
	v_accvgpr_read_b32 v10, a8
	v_fma_f32 v6, -v20, v22, 1.0
	v_fmac_f32_e32 v22, v6, v22
	v_div_scale_f32 v6, vcc, v7, v31, v7
	v_mul_f32_e32 v17, v6, v22
	v_fma_f32 v21, -v20, v17, v6
	v_fmac_f32_e32 v17, v21, v22
	v_fma_f32 v6, -v20, v17, v6
	v_div_scale_f32 v20, s[2:3], v31, v31, v8
	v_rcp_f32_e32 v21, v20
	v_div_fmas_f32 v6, v6, v22, v17
	v_div_fixup_f32 v17, v6, v31, v7
	v_accvgpr_read_b32 v11, a9
	v_fma_f32 v6, -v20, v21, 1.0
	v_fmac_f32_e32 v21, v6, v21
	v_div_scale_f32 v6, vcc, v8, v31, v8
	v_mul_f32_e32 v7, v6, v21
	v_fma_f32 v22, -v20, v7, v6
	v_fmac_f32_e32 v7, v22, v21
	v_fma_f32 v6, -v20, v7, v6
	v_div_scale_f32 v20, s[2:3], v31, v31, v9
	v_rcp_f32_e32 v22, v20
	v_div_fmas_f32 v6, v6, v21, v7
	v_div_fixup_f32 v21, v6, v31, v8
	v_accvgpr_read_b32 v12, a10
	v_fma_f32 v6, -v20, v22, 1.0
	v_fmac_f32_e32 v22, v6, v22
	v_div_scale_f32 v6, vcc, v9, v31, v9
	v_mul_f32_e32 v7, v6, v22
	v_fma_f32 v8, -v20, v7, v6
	v_fmac_f32_e32 v7, v8, v22
	v_div_scale_f32 v8, s[2:3], v31, v31, v10
	v_fma_f32 v6, -v20, v7, v6
	v_rcp_f32_e32 v20, v8
	v_div_fmas_f32 v6, v6, v22, v7
	v_div_fixup_f32 v9, v6, v31, v9
	v_accvgpr_read_b32 v13, a11
	v_fma_f32 v6, -v8, v20, 1.0
	v_fmac_f32_e32 v20, v6, v20
	v_div_scale_f32 v6, vcc, v10, v31, v10
	v_mul_f32_e32 v7, v6, v20
	v_fma_f32 v22, -v8, v7, v6
	v_fmac_f32_e32 v7, v22, v20
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v11
	v_rcp_f32_e32 v22, v8
	v_div_fmas_f32 v6, v6, v20, v7
	v_div_fixup_f32 v10, v6, v31, v10
	v_accvgpr_read_b32 v14, a12
	v_fma_f32 v6, -v8, v22, 1.0
	v_fmac_f32_e32 v22, v6, v22
	v_div_scale_f32 v6, vcc, v11, v31, v11
	v_mul_f32_e32 v7, v6, v22
	v_fma_f32 v20, -v8, v7, v6
	v_fmac_f32_e32 v7, v20, v22
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v12
	v_rcp_f32_e32 v20, v8
	v_div_fmas_f32 v6, v6, v22, v7
	v_div_fixup_f32 v11, v6, v31, v11
	v_accvgpr_read_b32 v15, a13
	v_fma_f32 v6, -v8, v20, 1.0
	v_fmac_f32_e32 v20, v6, v20
	v_div_scale_f32 v6, vcc, v12, v31, v12
	v_mul_f32_e32 v7, v6, v20
	v_fma_f32 v22, -v8, v7, v6
	v_fmac_f32_e32 v7, v22, v20
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v13
	v_rcp_f32_e32 v22, v8
	v_div_fmas_f32 v6, v6, v20, v7
	v_div_fixup_f32 v12, v6, v31, v12
	v_accvgpr_read_b32 v18, a14
	v_fma_f32 v6, -v8, v22, 1.0
	v_fmac_f32_e32 v22, v6, v22
	v_div_scale_f32 v6, vcc, v13, v31, v13
	v_mul_f32_e32 v7, v6, v22
	v_fma_f32 v20, -v8, v7, v6
	v_fmac_f32_e32 v7, v20, v22
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v14
	v_rcp_f32_e32 v20, v8
	v_div_fmas_f32 v6, v6, v22, v7
	v_div_fixup_f32 v13, v6, v31, v13
	v_accvgpr_read_b32 v19, a15
	v_fma_f32 v6, -v8, v20, 1.0
	v_fmac_f32_e32 v20, v6, v20
	v_div_scale_f32 v6, vcc, v14, v31, v14
	v_mul_f32_e32 v7, v6, v20
	v_fma_f32 v22, -v8, v7, v6
	v_fmac_f32_e32 v7, v22, v20
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v15
	v_rcp_f32_e32 v22, v8
	v_div_fmas_f32 v6, v6, v20, v7
	v_div_fixup_f32 v14, v6, v31, v14
	v_cvt_pk_bf16_f32 v9, v21, v9
	v_fma_f32 v6, -v8, v22, 1.0
	v_fmac_f32_e32 v22, v6, v22
	v_div_scale_f32 v6, vcc, v15, v31, v15
	v_mul_f32_e32 v7, v6, v22
	v_fma_f32 v20, -v8, v7, v6
	v_fmac_f32_e32 v7, v20, v22
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v18
	v_rcp_f32_e32 v20, v8
	v_div_fmas_f32 v6, v6, v22, v7
	v_div_fixup_f32 v15, v6, v31, v15
	v_cmp_gt_i32_e64 s[0:1], s12, v1
	v_fma_f32 v6, -v8, v20, 1.0
	v_fmac_f32_e32 v20, v6, v20
	v_div_scale_f32 v6, vcc, v18, v31, v18
	v_mul_f32_e32 v7, v6, v20
	v_fma_f32 v22, -v8, v7, v6
	v_fmac_f32_e32 v7, v22, v20
	v_fma_f32 v6, -v8, v7, v6
	v_div_scale_f32 v8, s[2:3], v31, v31, v19
	v_rcp_f32_e32 v22, v8
	v_div_fmas_f32 v6, v6, v20, v7
	v_div_fixup_f32 v18, v6, v31, v18
	v_fma_f32 v6, -v8, v22, 1.0
	v_fmac_f32_e32 v22, v6, v22
	v_div_scale_f32 v6, vcc, v19, v31, v19
	v_mul_f32_e32 v7, v6, v22
	v_fma_f32 v20, -v8, v7, v6
	v_fmac_f32_e32 v7, v20, v22
	v_fma_f32 v6, -v8, v7, v6
	v_div_fmas_f32 v6, v6, v22, v7
	v_div_fixup_f32 v19, v6, v31, v19
	v_cvt_pk_bf16_f32 v6, v2, v3
	v_cvt_pk_bf16_f32 v7, v4, v5
	v_cvt_pk_bf16_f32 v8, v16, v17
	v_cvt_pk_bf16_f32 v2, v10, v11
	v_cvt_pk_bf16_f32 v3, v12, v13
	v_cvt_pk_bf16_f32 v4, v14, v15
	v_cvt_pk_bf16_f32 v5, v18, v19
	v_permlane16_swap_b32_e32 v6, v8
	v_permlane16_swap_b32_e32 v7, v9
	v_permlane16_swap_b32_e32 v2, v4
	v_permlane16_swap_b32_e32 v3, v5
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_60
	v_and_b32_e32 v10, 16, v0
	v_lshrrev_b32_e32 v0, 2, v0
	v_and_or_b32 v10, v0, 8, v10
	v_lshlrev_b32_e32 v0, 6, v1
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshl_add_u64 v[0:1], v[0:1], 1, s[10:11]
	v_lshlrev_b32_e32 v10, 1, v10
	v_mov_b32_e32 v11, 0
	v_lshl_add_u64 v[0:1], v[0:1], 0, v[10:11]
	global_store_dwordx4 v[0:1], v[6:9], off
	global_store_dwordx4 v[0:1], v[2:5], off offset:64
.LBB0_60:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel attention
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 64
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
		.amdhsa_next_free_vgpr 132
		.amdhsa_next_free_sgpr 23
		.amdhsa_accum_offset 108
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
	.size	attention, .Lfunc_end0-attention
	.text
	.p2alignl 6, 3212836864
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     24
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
      - .offset:         40
        .size:           4
        .value_kind:     by_value
      - .offset:         44
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         48
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         56
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 64
    .max_flat_workgroup_size: 256
    .name:           attention
    .private_segment_fixed_size: 0
    .sgpr_count:     29
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     132
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
