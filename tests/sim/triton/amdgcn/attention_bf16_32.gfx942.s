; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 16384
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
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
	s_lshl_b32 s19, s16, 7
	s_add_i32 s0, s19, 0x80
	s_min_i32 s18, s12, s0
	s_cmp_gt_i32 s18, 0
	s_cselect_b64 s[0:1], -1, 0
	s_cmp_lt_i32 s18, 1
	s_mov_b32 s14, 0
	s_cbranch_scc1 .LBB0_2
	s_load_dword s14, s[8:9], 0x0
.LBB0_2:
	v_lshrrev_b32_e32 v1, 3, v0
	v_lshlrev_b32_e32 v20, 3, v0
	v_or_b32_e32 v11, s19, v1
	v_and_b32_e32 v34, 56, v20
	v_mov_b32_e32 v2, 0
	v_cmp_gt_i32_e32 vcc, s12, v11
	v_lshlrev_b32_e32 v18, 1, v34
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_4
	v_lshlrev_b32_e32 v4, 6, v11
	v_ashrrev_i32_e32 v5, 31, v4
	v_lshl_add_u64 v[4:5], v[4:5], 1, s[2:3]
	v_mov_b32_e32 v19, v2
	v_lshl_add_u64 v[4:5], v[4:5], 0, v[18:19]
	global_load_dwordx4 v[6:9], v[4:5], off
.LBB0_4:
	s_or_b64 exec, exec, s[16:17]
	v_or_b32_e32 v10, 32, v11
	v_cmp_gt_i32_e32 vcc, s12, v10
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_6
	v_lshlrev_b32_e32 v2, 6, v10
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[2:3]
	v_mov_b32_e32 v19, 0
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[18:19]
	global_load_dwordx4 v[2:5], v[2:3], off
.LBB0_6:
	s_or_b64 exec, exec, s[16:17]
	v_or_b32_e32 v12, 64, v11
	v_cmp_gt_i32_e32 vcc, s12, v12
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v14, 0
	v_mov_b32_e32 v15, 0
	v_mov_b32_e32 v16, 0
	v_mov_b32_e32 v17, 0
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_8
	v_lshlrev_b32_e32 v12, 6, v12
	v_ashrrev_i32_e32 v13, 31, v12
	v_lshl_add_u64 v[12:13], v[12:13], 1, s[2:3]
	v_mov_b32_e32 v19, 0
	v_lshl_add_u64 v[12:13], v[12:13], 0, v[18:19]
	global_load_dwordx4 v[14:17], v[12:13], off
.LBB0_8:
	s_or_b64 exec, exec, s[16:17]
	v_or_b32_e32 v19, 0x60, v11
	v_cmp_gt_i32_e32 vcc, s12, v19
	v_mov_b32_e32 v11, 0
	v_mov_b32_e32 v12, 0
	v_mov_b32_e32 v13, 0
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_10
	v_lshlrev_b32_e32 v10, 6, v19
	v_ashrrev_i32_e32 v11, 31, v10
	v_lshl_add_u64 v[10:11], v[10:11], 1, s[2:3]
	v_mov_b32_e32 v19, 0
	v_lshl_add_u64 v[10:11], v[10:11], 0, v[18:19]
	global_load_dwordx4 v[10:13], v[10:11], off
.LBB0_10:
	s_or_b64 exec, exec, s[16:17]
	v_lshlrev_b32_e32 v35, 4, v0
	v_and_b32_e32 v18, 0x78, v0
	v_xor_b32_e32 v18, v35, v18
	v_and_b32_e32 v37, 32, v0
	v_add_u32_e32 v19, 0, v18
	v_and_b32_e32 v36, 31, v0
	v_and_b32_e32 v38, 0xc0, v0
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v19, v[6:7], v[2:3] offset1:8
	ds_write2st64_b64 v19, v[14:15], v[10:11] offset0:16 offset1:24
	v_xad_u32 v2, v18, 8, 0
	v_and_b32_e32 v3, 0x78, v20
	v_lshrrev_b32_e32 v108, 2, v37
	ds_write2st64_b64 v2, v[8:9], v[4:5] offset1:8
	ds_write2st64_b64 v2, v[16:17], v[12:13] offset0:16 offset1:24
	v_lshlrev_b32_e32 v107, 7, v36
	v_lshlrev_b32_e32 v2, 6, v38
	v_xor_b32_e32 v3, v3, v108
	v_or3_b32 v2, v3, v2, v107
	v_add_u32_e32 v3, 0, v2
	v_xad_u32 v4, v2, 16, 0
	v_xad_u32 v5, v2, 32, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_xad_u32 v6, v2, 48, 0
	ds_read_b64 v[24:25], v3
	ds_read_b64 v[22:23], v4
	ds_read_b64 v[20:21], v5
	ds_read_b64 v[18:19], v6
	v_xad_u32 v3, v2, 64, 0
	v_xor_b32_e32 v4, 0x50, v2
	v_xor_b32_e32 v5, 0x60, v2
	v_xor_b32_e32 v2, 0x70, v2
	v_add_u32_e32 v4, 0, v4
	v_add_u32_e32 v5, 0, v5
	v_add_u32_e32 v2, 0, v2
	ds_read_b64 v[32:33], v3
	ds_read_b64 v[30:31], v4
	ds_read_b64 v[28:29], v5
	ds_read_b64 v[26:27], v2
	s_ashr_i32 s15, s14, 31
	s_lshl_b64 s[2:3], s[14:15], 11
	v_lshlrev_b32_e32 v4, 6, v1
	v_or_b32_e32 v2, s2, v4
	v_cmp_gt_i32_e32 vcc, s12, v1
	v_mov_b32_e32 v3, s3
	v_or_b32_e32 v2, v2, v34
	s_and_b64 s[0:1], vcc, s[0:1]
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v11, 0
	v_mov_b32_e32 v12, 0
	v_mov_b32_e32 v13, 0
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_12
	v_lshl_add_u64 v[8:9], v[2:3], 1, s[4:5]
	global_load_dwordx4 v[10:13], v[8:9], off
.LBB0_12:
	s_or_b64 exec, exec, s[2:3]
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_14
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[6:7]
	global_load_dwordx4 v[6:9], v[2:3], off
.LBB0_14:
	s_or_b64 exec, exec, s[2:3]
	s_sub_i32 s2, s18, 32
	v_lshrrev_b32_e32 v2, 1, v38
	v_add_u32_e32 v110, 0, v35
	s_cmp_gt_i32 s2, 0
	v_lshlrev_b32_e32 v35, 1, v36
	v_lshlrev_b32_e32 v109, 4, v37
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b128 v110, v[10:13]
	ds_write_b128 v110, v[6:9] offset:4096
	s_cbranch_scc1 .LBB0_16
	v_lshlrev_b32_e32 v12, 1, v36
	v_lshlrev_b32_e32 v13, 4, v37
	s_mov_b64 s[0:1], 0
	s_branch .LBB0_17
.LBB0_16:
	s_mov_b64 s[0:1], -1
.LBB0_17:
	v_lshrrev_b32_e32 v104, 3, v37
	v_or3_b32 v105, v36, v2, s19
	s_andn2_b64 vcc, exec, s[0:1]
	v_lshlrev_b32_e32 v106, 2, v0
	s_cbranch_vccnz .LBB0_25
	v_add_u32_e32 v0, 0, v107
	v_mov_b32_e32 v112, 0
	v_add_u32_e32 v2, 0, v109
	s_mov_b32 s17, 0
	v_xor_b32_e32 v111, 0x80, v106
	v_or_b32_e32 v34, v4, v34
	v_or_b32_e32 v113, 32, v1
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
	v_accvgpr_write_b32 a31, 0
	v_accvgpr_write_b32 a30, 0
	v_accvgpr_write_b32 a29, 0
	v_accvgpr_write_b32 a28, 0
	v_accvgpr_write_b32 a27, 0
	v_accvgpr_write_b32 a26, 0
	v_accvgpr_write_b32 a25, 0
	v_accvgpr_write_b32 a24, 0
	v_accvgpr_write_b32 a23, 0
	v_accvgpr_write_b32 a22, 0
	v_accvgpr_write_b32 a21, 0
	v_accvgpr_write_b32 a20, 0
	v_accvgpr_write_b32 a19, 0
	v_accvgpr_write_b32 a18, 0
	v_accvgpr_write_b32 a17, 0
	v_accvgpr_write_b32 a16, 0
	v_mov_b32_e32 v114, 0xff800000
	v_add_u32_e32 v115, v0, v108
	v_add_u32_e32 v116, v2, v35
	s_mov_b32 s3, 0xc2fc0000
	s_movk_i32 s14, 0x7fff
	s_mov_b32 s15, 0x5040100
	v_mov_b32_e32 v117, 0x42800000
	v_not_b32_e32 v118, 63
	v_mov_b32_e32 v119, 0x7fff
	v_mov_b32_e32 v84, 0xff800000
	v_mov_b32_e32 v85, 0xff800000
	v_mov_b32_e32 v86, 0xff800000
	v_mov_b32_e32 v87, 0xff800000
	v_mov_b32_e32 v88, 0xff800000
	v_mov_b32_e32 v89, 0xff800000
	v_mov_b32_e32 v90, 0xff800000
	v_mov_b32_e32 v91, 0xff800000
	v_mov_b32_e32 v92, 0xff800000
	v_mov_b32_e32 v93, 0xff800000
	v_mov_b32_e32 v94, 0xff800000
	v_mov_b32_e32 v95, 0xff800000
	v_mov_b32_e32 v97, 0xff800000
	v_mov_b32_e32 v98, 0xff800000
	v_mov_b32_e32 v96, 0xff800000
	v_mov_b32_e32 v99, 0xff800000
	v_mov_b32_e32 v36, 0
	v_mov_b32_e32 v37, v112
	v_mov_b32_e32 v38, 0
	v_mov_b32_e32 v39, v112
	v_mov_b32_e32 v40, 0
	v_mov_b32_e32 v41, v112
	v_mov_b32_e32 v42, 0
	v_mov_b32_e32 v43, v112
	v_mov_b32_e32 v44, 0
	v_mov_b32_e32 v45, v112
	v_mov_b32_e32 v46, 0
	v_mov_b32_e32 v47, v112
	v_mov_b32_e32 v48, 0
	v_mov_b32_e32 v49, v112
	v_mov_b32_e32 v16, 0
	v_mov_b32_e32 v17, v112
.LBB0_19:
	s_add_i32 s16, s17, 32
	s_ashr_i32 s0, s16, 5
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s8, s0
	s_addc_u32 s1, s9, s1
	global_load_dword v0, v112, s[0:1]
	v_add_u32_e32 v1, s17, v113
	v_cmp_gt_i32_e32 vcc, s12, v1
	v_accvgpr_read_b32 v81, a15
	v_accvgpr_read_b32 v80, a14
	v_accvgpr_read_b32 v79, a13
	v_accvgpr_read_b32 v78, a12
	v_accvgpr_read_b32 v77, a11
	v_accvgpr_read_b32 v76, a10
	v_accvgpr_read_b32 v75, a9
	v_accvgpr_read_b32 v74, a8
	v_accvgpr_read_b32 v73, a7
	v_accvgpr_read_b32 v72, a6
	v_accvgpr_read_b32 v71, a5
	v_accvgpr_read_b32 v70, a4
	v_accvgpr_read_b32 v69, a3
	v_accvgpr_read_b32 v68, a2
	v_accvgpr_read_b32 v67, a1
	v_accvgpr_read_b32 v66, a0
	v_accvgpr_read_b32 v65, a31
	v_accvgpr_read_b32 v64, a30
	v_accvgpr_read_b32 v63, a29
	v_accvgpr_read_b32 v62, a28
	v_accvgpr_read_b32 v61, a27
	v_accvgpr_read_b32 v60, a26
	v_accvgpr_read_b32 v59, a25
	v_accvgpr_read_b32 v58, a24
	v_accvgpr_read_b32 v57, a23
	v_accvgpr_read_b32 v56, a22
	v_accvgpr_read_b32 v55, a21
	v_accvgpr_read_b32 v54, a20
	v_accvgpr_read_b32 v53, a19
	v_accvgpr_read_b32 v52, a18
	v_accvgpr_read_b32 v51, a17
	v_accvgpr_read_b32 v50, a16
	v_mov_b32_e32 v144, 0
	v_mov_b32_e32 v145, 0
	v_mov_b32_e32 v146, 0
	v_mov_b32_e32 v147, 0
	s_waitcnt vmcnt(0)
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshlrev_b64 v[82:83], 11, v[0:1]
	v_or_b32_e32 v82, v82, v34
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_21
	v_lshl_add_u64 v[0:1], v[82:83], 1, s[4:5]
	global_load_dwordx4 v[144:147], v[0:1], off
.LBB0_21:
	s_or_b64 exec, exec, s[0:1]
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read2_b64 v[12:15], v115 offset1:2
	ds_read2_b64 v[8:11], v115 offset0:4 offset1:6
	ds_read2_b64 v[4:7], v115 offset0:8 offset1:10
	ds_read2_b64 v[0:3], v115 offset0:12 offset1:14
	v_mov_b32_e32 v148, 0
	v_mov_b32_e32 v149, 0
	v_mov_b32_e32 v150, 0
	v_mov_b32_e32 v151, 0
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_23
	v_lshl_add_u64 v[82:83], v[82:83], 1, s[6:7]
	global_load_dwordx4 v[148:151], v[82:83], off
.LBB0_23:
	s_or_b64 exec, exec, s[0:1]
	s_waitcnt lgkmcnt(3)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[12:13], v[24:25], 0
	s_cmp_lt_i32 s16, s2
	v_mfma_f32_32x32x8_bf16 a[0:15], v[14:15], v[22:23], a[0:15]
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[8:9], v[20:21], a[0:15]
	v_mfma_f32_32x32x8_bf16 a[0:15], v[10:11], v[18:19], a[0:15]
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[4:5], v[32:33], a[0:15]
	v_add_u32_e32 v4, s17, v104
	v_add_u32_e32 v5, 1, v4
	v_cmp_le_i32_e32 vcc, v4, v105
	v_add_u32_e32 v8, 8, v4
	v_add_u32_e32 v9, 9, v4
	v_add_u32_e32 v10, 10, v4
	v_add_u32_e32 v11, 11, v4
	v_mfma_f32_32x32x8_bf16 a[0:15], v[6:7], v[30:31], a[0:15]
	v_add_u32_e32 v6, 2, v4
	v_add_u32_e32 v7, 3, v4
	v_add_u32_e32 v12, 16, v4
	v_add_u32_e32 v13, 19, v4
	v_add_u32_e32 v14, 24, v4
	v_add_u32_e32 v15, 25, v4
	v_add_u32_e32 v82, 26, v4
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[28:29], a[0:15]
	v_add_u32_e32 v0, 17, v4
	v_add_u32_e32 v1, 18, v4
	v_add_u32_e32 v83, 27, v4
	v_mfma_f32_32x32x8_bf16 a[0:15], v[2:3], v[26:27], a[0:15]
	s_nop 10
	v_accvgpr_read_b32 v2, a0
	v_accvgpr_read_b32 v3, a1
	v_mul_f32_e32 v2, s13, v2
	v_accvgpr_read_b32 v100, a2
	v_mul_f32_e32 v3, s13, v3
	v_cndmask_b32_e32 v139, v114, v2, vcc
	v_cmp_le_i32_e32 vcc, v5, v105
	v_accvgpr_read_b32 v101, a3
	v_mul_f32_e32 v100, s13, v100
	v_cndmask_b32_e32 v5, v114, v3, vcc
	v_cmp_le_i32_e32 vcc, v6, v105
	v_accvgpr_read_b32 v102, a4
	v_mul_f32_e32 v101, s13, v101
	v_cndmask_b32_e32 v100, v114, v100, vcc
	v_cmp_le_i32_e32 vcc, v7, v105
	v_accvgpr_read_b32 v103, a5
	v_mul_f32_e32 v102, s13, v102
	v_cndmask_b32_e32 v101, v114, v101, vcc
	v_cmp_le_i32_e32 vcc, v8, v105
	v_accvgpr_read_b32 v120, a6
	v_mul_f32_e32 v103, s13, v103
	v_cndmask_b32_e32 v8, v114, v102, vcc
	v_cmp_le_i32_e32 vcc, v9, v105
	v_accvgpr_read_b32 v121, a7
	v_mul_f32_e32 v120, s13, v120
	v_cndmask_b32_e32 v9, v114, v103, vcc
	v_cmp_le_i32_e32 vcc, v10, v105
	v_accvgpr_read_b32 v122, a8
	v_mul_f32_e32 v121, s13, v121
	v_cndmask_b32_e32 v10, v114, v120, vcc
	v_cmp_le_i32_e32 vcc, v11, v105
	v_accvgpr_read_b32 v123, a9
	v_mul_f32_e32 v122, s13, v122
	v_cndmask_b32_e32 v11, v114, v121, vcc
	v_cmp_le_i32_e32 vcc, v12, v105
	v_accvgpr_read_b32 v124, a10
	v_mul_f32_e32 v123, s13, v123
	v_cndmask_b32_e32 v12, v114, v122, vcc
	v_cmp_le_i32_e32 vcc, v0, v105
	v_accvgpr_read_b32 v125, a11
	v_mul_f32_e32 v124, s13, v124
	v_cndmask_b32_e32 v102, v114, v123, vcc
	v_cmp_le_i32_e32 vcc, v1, v105
	v_max_f32_e32 v4, v139, v5
	v_accvgpr_read_b32 v126, a12
	v_mul_f32_e32 v125, s13, v125
	v_cndmask_b32_e32 v103, v114, v124, vcc
	v_cmp_le_i32_e32 vcc, v13, v105
	v_max3_f32 v4, v4, v100, v101
	v_accvgpr_read_b32 v127, a13
	v_mul_f32_e32 v126, s13, v126
	v_cndmask_b32_e32 v13, v114, v125, vcc
	v_cmp_le_i32_e32 vcc, v14, v105
	v_max3_f32 v4, v4, v8, v9
	v_accvgpr_read_b32 v128, a14
	v_mul_f32_e32 v127, s13, v127
	v_cndmask_b32_e32 v0, v114, v126, vcc
	v_cmp_le_i32_e32 vcc, v15, v105
	v_max3_f32 v4, v4, v10, v11
	v_accvgpr_read_b32 v129, a15
	v_mul_f32_e32 v128, s13, v128
	v_cndmask_b32_e32 v1, v114, v127, vcc
	v_cmp_le_i32_e32 vcc, v82, v105
	v_max3_f32 v4, v4, v12, v102
	v_mul_f32_e32 v129, s13, v129
	v_cndmask_b32_e32 v2, v114, v128, vcc
	v_cmp_le_i32_e32 vcc, v83, v105
	v_max3_f32 v4, v4, v103, v13
	v_max3_f32 v4, v4, v0, v1
	v_cndmask_b32_e32 v3, v114, v129, vcc
	v_max3_f32 v4, v4, v2, v3
	ds_bpermute_b32 v14, v111, v4
	ds_read_u16 v6, v116 offset:4096
	ds_read_u16 v7, v116 offset:4224
	ds_read_u16 v15, v116 offset:4352
	ds_read_u16 v152, v116 offset:4480
	ds_read_u16 v135, v116 offset:4544
	ds_read_u16 v137, v116 offset:4416
	ds_read_u16 v136, v116 offset:4288
	ds_read_u16 v138, v116 offset:4160
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v153, v152, v15, s15
	v_perm_b32 v152, v7, v6, s15
	v_max_f32_e32 v14, v14, v14
	v_max_f32_e32 v4, v4, v14
	v_max_f32_e32 v14, v84, v84
	v_max_f32_e32 v121, v14, v4
	v_max_f32_e32 v14, v85, v85
	v_max_f32_e32 v122, v14, v4
	v_max_f32_e32 v14, v86, v86
	v_max_f32_e32 v123, v14, v4
	v_max_f32_e32 v14, v87, v87
	v_max_f32_e32 v124, v14, v4
	v_max_f32_e32 v14, v88, v88
	v_max_f32_e32 v125, v14, v4
	v_max_f32_e32 v14, v89, v89
	v_max_f32_e32 v126, v14, v4
	v_max_f32_e32 v14, v90, v90
	v_max_f32_e32 v127, v14, v4
	v_max_f32_e32 v14, v91, v91
	v_max_f32_e32 v128, v14, v4
	v_max_f32_e32 v14, v92, v92
	v_max_f32_e32 v129, v14, v4
	v_max_f32_e32 v14, v93, v93
	v_max_f32_e32 v130, v14, v4
	v_max_f32_e32 v14, v94, v94
	v_max_f32_e32 v131, v14, v4
	v_max_f32_e32 v14, v95, v95
	v_max_f32_e32 v132, v14, v4
	v_max_f32_e32 v14, v97, v97
	v_max_f32_e32 v133, v14, v4
	v_max_f32_e32 v14, v98, v98
	v_max_f32_e32 v134, v14, v4
	v_max_f32_e32 v14, v99, v99
	v_max_f32_e32 v120, v14, v4
	v_sub_f32_e32 v14, v139, v120
	v_sub_f32_e32 v82, v100, v120
	v_sub_f32_e32 v100, v102, v120
	v_mul_f32_e32 v102, 0x3fb8aa3b, v14
	v_cmp_gt_f32_e32 vcc, s3, v102
	v_sub_f32_e32 v5, v5, v120
	v_sub_f32_e32 v83, v101, v120
	v_cndmask_b32_e32 v102, 0, v117, vcc
	v_fmac_f32_e32 v102, 0x3fb8aa3b, v14
	v_exp_f32_e32 v14, v102
	v_mul_f32_e32 v102, 0x3fb8aa3b, v5
	v_cmp_gt_f32_e64 s[0:1], s3, v102
	v_sub_f32_e32 v8, v8, v120
	v_sub_f32_e32 v9, v9, v120
	v_cndmask_b32_e64 v102, 0, v117, s[0:1]
	v_fmac_f32_e32 v102, 0x3fb8aa3b, v5
	v_exp_f32_e32 v102, v102
	v_cndmask_b32_e32 v5, 0, v118, vcc
	v_ldexp_f32 v5, v14, v5
	v_cndmask_b32_e64 v14, 0, v118, s[0:1]
	v_ldexp_f32 v139, v102, v14
	v_mul_f32_e32 v14, 0x3fb8aa3b, v82
	v_cmp_gt_f32_e32 vcc, s3, v14
	v_sub_f32_e32 v10, v10, v120
	v_sub_f32_e32 v11, v11, v120
	v_cndmask_b32_e32 v14, 0, v117, vcc
	v_fmac_f32_e32 v14, 0x3fb8aa3b, v82
	v_mul_f32_e32 v82, 0x3fb8aa3b, v83
	v_cmp_gt_f32_e64 s[0:1], s3, v82
	v_exp_f32_e32 v14, v14
	v_sub_f32_e32 v12, v12, v120
	v_cndmask_b32_e64 v82, 0, v117, s[0:1]
	v_fmac_f32_e32 v82, 0x3fb8aa3b, v83
	v_exp_f32_e32 v82, v82
	v_cndmask_b32_e32 v83, 0, v118, vcc
	v_ldexp_f32 v140, v14, v83
	v_cndmask_b32_e64 v14, 0, v118, s[0:1]
	v_ldexp_f32 v141, v82, v14
	v_mul_f32_e32 v14, 0x3fb8aa3b, v8
	v_cmp_gt_f32_e32 vcc, s3, v14
	v_sub_f32_e32 v101, v103, v120
	v_sub_f32_e32 v13, v13, v120
	v_cndmask_b32_e32 v14, 0, v117, vcc
	v_fmac_f32_e32 v14, 0x3fb8aa3b, v8
	v_exp_f32_e32 v8, v14
	v_mul_f32_e32 v14, 0x3fb8aa3b, v9
	v_cmp_gt_f32_e64 s[0:1], s3, v14
	v_sub_f32_e32 v0, v0, v120
	v_sub_f32_e32 v1, v1, v120
	v_cndmask_b32_e64 v14, 0, v117, s[0:1]
	v_fmac_f32_e32 v14, 0x3fb8aa3b, v9
	v_exp_f32_e32 v9, v14
	v_cndmask_b32_e32 v14, 0, v118, vcc
	v_ldexp_f32 v142, v8, v14
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_ldexp_f32 v143, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v10
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v11
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v10
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v11
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_ldexp_f32 v155, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_ldexp_f32 v156, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v12
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v100
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v12
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v100
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_ldexp_f32 v157, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_ldexp_f32 v158, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v101
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v13
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v101
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v13
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_ldexp_f32 v159, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_ldexp_f32 v160, v9, v8
	v_sub_f32_e32 v8, v84, v121
	v_mul_f32_e32 v82, 0x3fb8aa3b, v8
	v_cmp_gt_f32_e32 vcc, s3, v82
	v_sub_f32_e32 v9, v85, v122
	v_sub_f32_e32 v10, v86, v123
	v_cndmask_b32_e32 v82, 0, v117, vcc
	v_fmac_f32_e32 v82, 0x3fb8aa3b, v8
	v_exp_f32_e32 v8, v82
	v_mul_f32_e32 v82, 0x3fb8aa3b, v9
	v_cmp_gt_f32_e64 s[0:1], s3, v82
	v_sub_f32_e32 v11, v87, v124
	v_sub_f32_e32 v12, v88, v125
	v_cndmask_b32_e64 v82, 0, v117, s[0:1]
	v_fmac_f32_e32 v82, 0x3fb8aa3b, v9
	v_exp_f32_e32 v9, v82
	v_cndmask_b32_e32 v82, 0, v118, vcc
	v_ldexp_f32 v82, v8, v82
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_ldexp_f32 v83, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v10
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v11
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v10
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v11
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_ldexp_f32 v84, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_sub_f32_e32 v13, v89, v126
	v_ldexp_f32 v85, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v12
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v13
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v12
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v13
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_sub_f32_e32 v14, v90, v127
	v_ldexp_f32 v86, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_sub_f32_e32 v88, v91, v128
	v_ldexp_f32 v87, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v14
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v88
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v14
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v88
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_sub_f32_e32 v90, v92, v129
	v_ldexp_f32 v88, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_sub_f32_e32 v91, v93, v130
	v_ldexp_f32 v89, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v90
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v91
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v90
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v91
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_sub_f32_e32 v92, v94, v131
	v_ldexp_f32 v90, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_sub_f32_e32 v93, v95, v132
	v_ldexp_f32 v91, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v92
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v93
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v92
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v93
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_sub_f32_e32 v94, v97, v133
	v_ldexp_f32 v92, v8, v10
	v_cndmask_b32_e64 v8, 0, v118, s[0:1]
	v_ldexp_f32 v93, v9, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v94
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_sub_f32_e32 v95, v98, v134
	v_sub_f32_e32 v97, v99, v120
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v94
	v_exp_f32_e32 v8, v8
	v_mul_f32_e32 v9, 0x3fb8aa3b, v95
	v_cndmask_b32_e32 v10, 0, v118, vcc
	v_cmp_gt_f32_e64 s[0:1], s3, v9
	v_ldexp_f32 v94, v8, v10
	v_mul_f32_e32 v8, 0x3fb8aa3b, v97
	v_cndmask_b32_e64 v9, 0, v117, s[0:1]
	v_cmp_gt_f32_e32 vcc, s3, v8
	v_fmac_f32_e32 v9, 0x3fb8aa3b, v95
	v_exp_f32_e32 v9, v9
	v_cndmask_b32_e32 v8, 0, v117, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v97
	v_exp_f32_e32 v8, v8
	v_cndmask_b32_e64 v10, 0, v118, s[0:1]
	v_ldexp_f32 v95, v9, v10
	v_cndmask_b32_e32 v9, 0, v118, vcc
	v_ldexp_f32 v97, v8, v9
	v_bfe_u32 v8, v140, 16, 1
	v_bfe_u32 v9, v141, 16, 1
	v_add3_u32 v8, v140, v8, s14
	v_bfe_u32 v10, v5, 16, 1
	v_add3_u32 v9, v141, v9, s14
	v_lshrrev_b32_e32 v8, 16, v8
	v_cmp_o_f32_e32 vcc, v140, v140
	v_bfe_u32 v11, v139, 16, 1
	v_add3_u32 v10, v5, v10, s14
	v_lshrrev_b32_e32 v9, 16, v9
	v_cndmask_b32_e32 v8, v119, v8, vcc
	v_cmp_o_f32_e32 vcc, v141, v141
	v_add3_u32 v11, v139, v11, s14
	v_lshrrev_b32_e32 v10, 16, v10
	v_cndmask_b32_e32 v9, v119, v9, vcc
	v_cmp_o_f32_e32 vcc, v5, v5
	v_lshrrev_b32_e32 v11, 16, v11
	v_perm_b32 v99, v9, v8, s15
	v_cndmask_b32_e32 v8, v119, v10, vcc
	v_cmp_o_f32_e32 vcc, v139, v139
	v_bfe_u32 v10, v142, 16, 1
	v_add3_u32 v10, v142, v10, s14
	v_cndmask_b32_e32 v9, v119, v11, vcc
	v_perm_b32 v98, v9, v8, s15
	v_bfe_u32 v8, v155, 16, 1
	v_bfe_u32 v9, v156, 16, 1
	v_add3_u32 v8, v155, v8, s14
	v_add3_u32 v9, v156, v9, s14
	v_lshrrev_b32_e32 v8, 16, v8
	v_cmp_o_f32_e32 vcc, v155, v155
	v_bfe_u32 v11, v143, 16, 1
	v_lshrrev_b32_e32 v9, 16, v9
	v_cndmask_b32_e32 v8, v119, v8, vcc
	v_cmp_o_f32_e32 vcc, v156, v156
	v_add3_u32 v11, v143, v11, s14
	v_lshrrev_b32_e32 v10, 16, v10
	v_cndmask_b32_e32 v9, v119, v9, vcc
	v_cmp_o_f32_e32 vcc, v142, v142
	v_lshrrev_b32_e32 v11, 16, v11
	v_perm_b32 v101, v9, v8, s15
	v_cndmask_b32_e32 v8, v119, v10, vcc
	v_cmp_o_f32_e32 vcc, v143, v143
	v_bfe_u32 v10, v157, 16, 1
	v_add3_u32 v10, v157, v10, s14
	v_cndmask_b32_e32 v9, v119, v11, vcc
	v_perm_b32 v100, v9, v8, s15
	v_bfe_u32 v8, v159, 16, 1
	v_bfe_u32 v9, v160, 16, 1
	v_add3_u32 v8, v159, v8, s14
	v_add3_u32 v9, v160, v9, s14
	v_lshrrev_b32_e32 v8, 16, v8
	v_cmp_o_f32_e32 vcc, v159, v159
	v_bfe_u32 v11, v158, 16, 1
	v_lshrrev_b32_e32 v9, 16, v9
	v_cndmask_b32_e32 v8, v119, v8, vcc
	v_cmp_o_f32_e32 vcc, v160, v160
	v_mov_b32_e32 v154, v97
	v_add3_u32 v11, v158, v11, s14
	v_lshrrev_b32_e32 v10, 16, v10
	v_cndmask_b32_e32 v9, v119, v9, vcc
	v_cmp_o_f32_e32 vcc, v157, v157
	v_pk_mul_f32 v[6:7], v[72:73], v[154:155] op_sel_hi:[1,0]
	v_max_f32_e32 v72, v96, v96
	v_lshrrev_b32_e32 v11, 16, v11
	v_perm_b32 v103, v9, v8, s15
	v_cndmask_b32_e32 v8, v119, v10, vcc
	v_cmp_o_f32_e32 vcc, v158, v158
	v_max_f32_e32 v72, v72, v4
	v_mul_f32_e32 v4, 0x3fb8aa3b, v0
	v_cndmask_b32_e32 v9, v119, v11, vcc
	v_cmp_gt_f32_e32 vcc, s3, v4
	v_sub_f32_e32 v2, v2, v120
	v_perm_b32 v102, v9, v8, s15
	v_cndmask_b32_e32 v4, 0, v117, vcc
	v_fmac_f32_e32 v4, 0x3fb8aa3b, v0
	v_exp_f32_e32 v0, v4
	v_mul_f32_e32 v4, 0x3fb8aa3b, v1
	v_cmp_gt_f32_e64 s[0:1], s3, v4
	v_pk_mul_f32 v[8:9], v[74:75], v[154:155] op_sel_hi:[1,0]
	v_sub_f32_e32 v3, v3, v120
	v_cndmask_b32_e64 v4, 0, v117, s[0:1]
	v_fmac_f32_e32 v4, 0x3fb8aa3b, v1
	v_exp_f32_e32 v1, v4
	v_cndmask_b32_e32 v4, 0, v118, vcc
	v_ldexp_f32 v73, v0, v4
	v_cndmask_b32_e64 v0, 0, v118, s[0:1]
	v_ldexp_f32 v74, v1, v0
	v_mul_f32_e32 v0, 0x3fb8aa3b, v2
	v_cmp_gt_f32_e32 vcc, s3, v0
	v_mul_f32_e32 v1, 0x3fb8aa3b, v3
	v_cmp_gt_f32_e64 s[0:1], s3, v1
	v_cndmask_b32_e32 v0, 0, v117, vcc
	v_fmac_f32_e32 v0, 0x3fb8aa3b, v2
	v_cndmask_b32_e64 v1, 0, v117, s[0:1]
	v_exp_f32_e32 v0, v0
	v_fmac_f32_e32 v1, 0x3fb8aa3b, v3
	v_exp_f32_e32 v1, v1
	v_cndmask_b32_e32 v2, 0, v118, vcc
	v_ldexp_f32 v75, v0, v2
	v_cndmask_b32_e64 v0, 0, v118, s[0:1]
	v_pk_mul_f32 v[10:11], v[76:77], v[154:155] op_sel_hi:[1,0]
	v_ldexp_f32 v76, v1, v0
	v_sub_f32_e32 v0, v96, v72
	v_mul_f32_e32 v1, 0x3fb8aa3b, v0
	v_cmp_gt_f32_e32 vcc, s3, v1
	v_pk_mul_f32 v[14:15], v[80:81], v[154:155] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[78:79], v[154:155] op_sel_hi:[1,0]
	v_cndmask_b32_e32 v1, 0, v117, vcc
	v_fmac_f32_e32 v1, 0x3fb8aa3b, v0
	v_add_f32_e32 v0, v5, v139
	v_add_f32_e32 v0, v140, v0
	v_add_f32_e32 v0, v141, v0
	v_add_f32_e32 v0, v142, v0
	v_add_f32_e32 v0, v143, v0
	v_add_f32_e32 v0, v155, v0
	v_add_f32_e32 v0, v156, v0
	v_add_f32_e32 v0, v157, v0
	v_add_f32_e32 v0, v158, v0
	ds_read_u16 v78, v116 offset:5120
	ds_read_u16 v79, v116 offset:5248
	ds_read_u16 v80, v116 offset:5376
	ds_read_u16 v81, v116 offset:5504
	ds_read_u16 v161, v116 offset:5568
	ds_read_u16 v162, v116 offset:5440
	ds_read_u16 v163, v116 offset:5312
	ds_read_u16 v164, v116 offset:5184
	ds_read_u16 v77, v116 offset:6144
	ds_read_u16 v96, v116 offset:6272
	ds_read_u16 v139, v116 offset:6400
	ds_read_u16 v165, v116 offset:6528
	ds_read_u16 v166, v116 offset:6592
	ds_read_u16 v167, v116 offset:6464
	ds_read_u16 v168, v116 offset:6336
	ds_read_u16 v169, v116 offset:6208
	ds_read_u16 v140, v116 offset:7168
	ds_read_u16 v141, v116 offset:7296
	ds_read_u16 v142, v116 offset:7424
	ds_read_u16 v143, v116 offset:7552
	ds_read_u16 v155, v116 offset:7616
	ds_read_u16 v156, v116 offset:7488
	ds_read_u16 v157, v116 offset:7360
	ds_read_u16 v158, v116 offset:7232
	v_add_f32_e32 v0, v159, v0
	v_add_f32_e32 v160, v160, v0
	v_bfe_u32 v0, v75, 16, 1
	v_exp_f32_e32 v170, v1
	s_waitcnt lgkmcnt(3)
	v_pk_mul_f32 v[4:5], v[70:71], v[154:155] op_sel_hi:[1,0]
	v_bfe_u32 v1, v76, 16, 1
	v_bfe_u32 v70, v73, 16, 1
	v_add3_u32 v0, v75, v0, s14
	v_pk_mul_f32 v[2:3], v[68:69], v[154:155] op_sel_hi:[1,0]
	v_add3_u32 v69, v73, v70, s14
	v_add3_u32 v70, v76, v1, s14
	v_lshrrev_b32_e32 v71, 16, v0
	v_pk_mul_f32 v[0:1], v[66:67], v[154:155] op_sel_hi:[1,0]
	v_cndmask_b32_e32 v159, 0, v118, vcc
	v_accvgpr_write_b32 a0, v0
	v_accvgpr_write_b32 a1, v1
	v_accvgpr_write_b32 a2, v2
	v_accvgpr_write_b32 a3, v3
	v_accvgpr_write_b32 a4, v4
	v_accvgpr_write_b32 a5, v5
	v_accvgpr_write_b32 a6, v6
	v_accvgpr_write_b32 a7, v7
	v_accvgpr_write_b32 a8, v8
	v_accvgpr_write_b32 a9, v9
	v_accvgpr_write_b32 a10, v10
	v_accvgpr_write_b32 a11, v11
	v_accvgpr_write_b32 a12, v12
	v_accvgpr_write_b32 a13, v13
	v_accvgpr_write_b32 a14, v14
	v_accvgpr_write_b32 a15, v15
	v_perm_b32 v1, v81, v80, s15
	v_perm_b32 v0, v79, v78, s15
	v_mfma_f32_32x32x8_bf16 a[0:15], v[152:153], v[98:99], a[0:15]
	v_cmp_o_f32_e32 vcc, v75, v75
	v_bfe_u32 v68, v74, 16, 1
	v_lshrrev_b32_e32 v2, 16, v70
	v_cndmask_b32_e32 v5, v119, v71, vcc
	v_cmp_o_f32_e32 vcc, v76, v76
	v_add3_u32 v68, v74, v68, s14
	v_lshrrev_b32_e32 v3, 16, v69
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[100:101], a[0:15]
	v_perm_b32 v1, v165, v139, s15
	v_perm_b32 v0, v96, v77, s15
	v_cndmask_b32_e32 v2, v119, v2, vcc
	v_cmp_o_f32_e32 vcc, v73, v73
	v_lshrrev_b32_e32 v4, 16, v68
	v_perm_b32 v67, v2, v5, s15
	v_cndmask_b32_e32 v2, v119, v3, vcc
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[102:103], a[0:15]
	v_perm_b32 v1, v143, v142, s15
	v_perm_b32 v0, v141, v140, s15
	v_cmp_o_f32_e32 vcc, v74, v74
	v_perm_b32 v69, v135, v137, s15
	v_perm_b32 v68, v136, v138, s15
	v_cndmask_b32_e32 v3, v119, v4, vcc
	v_perm_b32 v66, v3, v2, s15
	v_pk_mul_f32 v[14:15], v[64:65], v[154:155] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[62:63], v[154:155] op_sel_hi:[1,0]
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[66:67], a[0:15]
	v_mul_f32_e64 v10, v60, v154
	v_mul_f32_e64 v11, v61, v154
	v_mul_f32_e64 v8, v58, v154
	v_mul_f32_e64 v9, v59, v154
	v_mul_f32_e64 v6, v56, v154
	v_mul_f32_e64 v7, v57, v154
	v_pk_mul_f32 v[4:5], v[54:55], v[154:155] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[52:53], v[154:155] op_sel_hi:[1,0]
	v_pk_mul_f32 v[0:1], v[50:51], v[154:155] op_sel_hi:[1,0]
	v_ldexp_f32 v96, v170, v159
	v_accvgpr_write_b32 a31, v15
	v_accvgpr_write_b32 a30, v14
	v_accvgpr_write_b32 a29, v13
	v_accvgpr_write_b32 a28, v12
	v_accvgpr_write_b32 a27, v11
	v_accvgpr_write_b32 a26, v10
	v_accvgpr_write_b32 a25, v9
	v_accvgpr_write_b32 a24, v8
	v_accvgpr_write_b32 a23, v7
	v_accvgpr_write_b32 a22, v6
	v_accvgpr_write_b32 a21, v5
	v_accvgpr_write_b32 a20, v4
	v_accvgpr_write_b32 a19, v3
	v_accvgpr_write_b32 a18, v2
	v_accvgpr_write_b32 a17, v1
	v_accvgpr_write_b32 a16, v0
	v_perm_b32 v1, v161, v162, s15
	v_perm_b32 v0, v163, v164, s15
	v_mfma_f32_32x32x8_bf16 a[16:31], v[68:69], v[98:99], a[16:31]
	v_add_f32_e32 v2, v73, v160
	v_add_f32_e32 v2, v74, v2
	v_add_f32_e32 v2, v75, v2
	v_add_f32_e32 v2, v76, v2
	ds_bpermute_b32 v3, v111, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_mfma_f32_32x32x8_bf16 a[16:31], v[0:1], v[100:101], a[16:31]
	v_perm_b32 v1, v166, v167, s15
	v_perm_b32 v0, v168, v169, s15
	v_add_f32_e32 v2, v2, v3
	v_fma_f32 v36, v36, v82, v2
	v_fma_f32 v37, v37, v83, v2
	v_pk_fma_f32 v[38:39], v[38:39], v[84:85], v[2:3] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[40:41], v[40:41], v[86:87], v[2:3] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[42:43], v[42:43], v[88:89], v[2:3] op_sel_hi:[1,1,0]
	v_mfma_f32_32x32x8_bf16 a[16:31], v[0:1], v[102:103], a[16:31]
	v_perm_b32 v1, v155, v156, s15
	v_perm_b32 v0, v157, v158, s15
	v_fma_f32 v44, v44, v90, v2
	v_fma_f32 v45, v45, v91, v2
	v_fma_f32 v46, v46, v92, v2
	v_fma_f32 v47, v47, v93, v2
	v_pk_fma_f32 v[48:49], v[48:49], v[94:95], v[2:3] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[16:17], v[16:17], v[96:97], v[2:3] op_sel_hi:[1,1,0]
	s_waitcnt vmcnt(0)
	ds_write_b128 v110, v[144:147]
	v_mfma_f32_32x32x8_bf16 a[16:31], v[0:1], v[66:67], a[16:31]
	ds_write_b128 v110, v[148:151] offset:4096
	s_cbranch_scc0 .LBB0_26
	v_mov_b32_e32 v84, v121
	v_mov_b32_e32 v85, v122
	v_mov_b32_e32 v86, v123
	v_mov_b32_e32 v87, v124
	v_mov_b32_e32 v88, v125
	v_mov_b32_e32 v89, v126
	v_mov_b32_e32 v90, v127
	v_mov_b32_e32 v91, v128
	v_mov_b32_e32 v92, v129
	v_mov_b32_e32 v93, v130
	v_mov_b32_e32 v94, v131
	v_mov_b32_e32 v95, v132
	v_mov_b32_e32 v97, v133
	v_mov_b32_e32 v98, v134
	v_mov_b32_e32 v96, v72
	v_mov_b32_e32 v99, v120
	s_mov_b32 s17, s16
	s_branch .LBB0_19
.LBB0_25:
	v_mov_b32_e32 v120, 0xff800000
	v_mov_b32_e32 v17, 0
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
	v_accvgpr_write_b32 a16, 0
	v_accvgpr_write_b32 a17, 0
	v_accvgpr_write_b32 a18, 0
	v_accvgpr_write_b32 a19, 0
	v_accvgpr_write_b32 a20, 0
	v_accvgpr_write_b32 a21, 0
	v_accvgpr_write_b32 a22, 0
	v_accvgpr_write_b32 a23, 0
	v_accvgpr_write_b32 a24, 0
	v_accvgpr_write_b32 a25, 0
	v_accvgpr_write_b32 a26, 0
	v_accvgpr_write_b32 a27, 0
	v_accvgpr_write_b32 a28, 0
	v_accvgpr_write_b32 a29, 0
	v_accvgpr_write_b32 a30, 0
	v_accvgpr_write_b32 a31, 0
	s_branch .LBB0_27
.LBB0_26:
	v_mov_b32_e32 v12, v35
	v_mov_b32_e32 v13, v109
.LBB0_27:
	v_add3_u32 v62, 0, v13, v12
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u16 v12, v62 offset:4096
	ds_read_u16 v13, v62 offset:4224
	ds_read_u16 v14, v62 offset:4352
	ds_read_u16 v15, v62 offset:4480
	ds_read_u16 v63, v62 offset:4544
	ds_read_u16 v65, v62 offset:4416
	ds_read_u16 v64, v62 offset:4288
	ds_read_u16 v66, v62 offset:4160
	ds_read_u16 v69, v62 offset:5120
	ds_read_u16 v70, v62 offset:5248
	ds_read_u16 v71, v62 offset:5376
	ds_read_u16 v74, v62 offset:5504
	ds_read_u16 v67, v62 offset:5568
	ds_read_u16 v68, v62 offset:5440
	ds_read_u16 v16, v62 offset:5312
	ds_read_u16 v54, v62 offset:5184
	ds_read_u16 v72, v62 offset:6144
	ds_read_u16 v75, v62 offset:6272
	ds_read_u16 v77, v62 offset:6400
	ds_read_u16 v79, v62 offset:6528
	ds_read_u16 v55, v62 offset:6592
	ds_read_u16 v57, v62 offset:6464
	ds_read_u16 v56, v62 offset:6336
	ds_read_u16 v58, v62 offset:6208
	ds_read_u16 v73, v62 offset:7168
	ds_read_u16 v76, v62 offset:7296
	ds_read_u16 v78, v62 offset:7424
	ds_read_u16 v80, v62 offset:7552
	ds_read_u16 v59, v62 offset:7616
	ds_read_u16 v61, v62 offset:7488
	ds_read_u16 v60, v62 offset:7360
	ds_read_u16 v62, v62 offset:7232
	s_add_i32 s0, s18, 31
	s_cmp_gt_i32 s0, 31
	v_accvgpr_read_b32 v36, a0
	v_accvgpr_read_b32 v37, a1
	v_accvgpr_read_b32 v34, a2
	v_accvgpr_read_b32 v35, a3
	v_accvgpr_read_b32 v0, a4
	v_accvgpr_read_b32 v1, a5
	v_accvgpr_read_b32 v2, a6
	v_accvgpr_read_b32 v3, a7
	v_accvgpr_read_b32 v4, a8
	v_accvgpr_read_b32 v5, a9
	v_accvgpr_read_b32 v6, a10
	v_accvgpr_read_b32 v7, a11
	v_accvgpr_read_b32 v8, a12
	v_accvgpr_read_b32 v9, a13
	v_accvgpr_read_b32 v10, a14
	v_accvgpr_read_b32 v11, a15
	v_accvgpr_read_b32 v38, a16
	v_accvgpr_read_b32 v39, a17
	v_accvgpr_read_b32 v40, a18
	v_accvgpr_read_b32 v41, a19
	v_accvgpr_read_b32 v42, a20
	v_accvgpr_read_b32 v43, a21
	v_accvgpr_read_b32 v44, a22
	v_accvgpr_read_b32 v45, a23
	v_accvgpr_read_b32 v46, a24
	v_accvgpr_read_b32 v47, a25
	v_accvgpr_read_b32 v48, a26
	v_accvgpr_read_b32 v49, a27
	v_accvgpr_read_b32 v50, a28
	v_accvgpr_read_b32 v51, a29
	v_accvgpr_read_b32 v52, a30
	v_accvgpr_read_b32 v53, a31
	s_cselect_b64 s[2:3], -1, 0
	s_cmp_lt_i32 s0, 32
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
	s_cbranch_scc1 .LBB0_29
	v_add3_u32 v81, 0, v107, v108
	ds_read2_b64 v[82:85], v81 offset1:2
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[82:83], v[24:25], 0
	v_mfma_f32_32x32x8_bf16 a[0:15], v[84:85], v[22:23], a[0:15]
	ds_read2_b64 v[22:25], v81 offset0:4 offset1:6
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[22:23], v[20:21], a[0:15]
	v_mfma_f32_32x32x8_bf16 a[0:15], v[24:25], v[18:19], a[0:15]
	ds_read2_b64 v[18:21], v81 offset0:8 offset1:10
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[18:19], v[32:33], a[0:15]
	v_mfma_f32_32x32x8_bf16 a[0:15], v[20:21], v[30:31], a[0:15]
	ds_read2_b64 v[18:21], v81 offset0:12 offset1:14
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_bf16 a[0:15], v[18:19], v[28:29], a[0:15]
	v_mfma_f32_32x32x8_bf16 a[0:15], v[20:21], v[26:27], a[0:15]
.LBB0_29:
	s_ashr_i32 s1, s0, 31
	s_lshr_b32 s1, s1, 27
	s_add_i32 s0, s0, s1
	s_ashr_i32 s0, s0, 5
	s_max_i32 s0, s0, 1
	s_lshl_b32 s0, s0, 5
	s_sub_i32 s0, s0, 32
	s_nop 3
	v_accvgpr_read_b32 v33, a0
	v_or_b32_e32 v81, s0, v104
	v_accvgpr_read_b32 v32, a1
	v_mul_f32_e32 v33, s13, v33
	v_or_b32_e32 v82, 1, v81
	v_mov_b32_e32 v97, 0xff800000
	v_cmp_le_i32_e32 vcc, v81, v105
	v_accvgpr_read_b32 v31, a2
	v_mul_f32_e32 v32, s13, v32
	v_or_b32_e32 v83, 2, v81
	v_cndmask_b32_e32 v33, v97, v33, vcc
	v_cmp_le_i32_e32 vcc, v82, v105
	v_accvgpr_read_b32 v30, a3
	v_mul_f32_e32 v31, s13, v31
	v_or_b32_e32 v84, 3, v81
	v_cndmask_b32_e32 v32, v97, v32, vcc
	v_cmp_le_i32_e32 vcc, v83, v105
	v_accvgpr_read_b32 v29, a4
	v_mul_f32_e32 v30, s13, v30
	v_or_b32_e32 v85, 8, v81
	v_cndmask_b32_e32 v31, v97, v31, vcc
	v_cmp_le_i32_e32 vcc, v84, v105
	v_accvgpr_read_b32 v28, a5
	v_mul_f32_e32 v29, s13, v29
	v_or_b32_e32 v86, 9, v81
	v_cndmask_b32_e32 v30, v97, v30, vcc
	v_cmp_le_i32_e32 vcc, v85, v105
	v_accvgpr_read_b32 v27, a6
	v_mul_f32_e32 v28, s13, v28
	v_or_b32_e32 v87, 10, v81
	v_cndmask_b32_e32 v29, v97, v29, vcc
	v_cmp_le_i32_e32 vcc, v86, v105
	v_accvgpr_read_b32 v26, a7
	v_mul_f32_e32 v27, s13, v27
	v_or_b32_e32 v88, 11, v81
	v_cndmask_b32_e32 v28, v97, v28, vcc
	v_cmp_le_i32_e32 vcc, v87, v105
	v_accvgpr_read_b32 v25, a8
	v_mul_f32_e32 v26, s13, v26
	v_or_b32_e32 v89, 16, v81
	v_cndmask_b32_e32 v27, v97, v27, vcc
	v_cmp_le_i32_e32 vcc, v88, v105
	v_accvgpr_read_b32 v24, a9
	v_mul_f32_e32 v25, s13, v25
	v_or_b32_e32 v90, 17, v81
	v_cndmask_b32_e32 v26, v97, v26, vcc
	v_cmp_le_i32_e32 vcc, v89, v105
	v_accvgpr_read_b32 v23, a10
	v_mul_f32_e32 v24, s13, v24
	v_or_b32_e32 v91, 18, v81
	v_cndmask_b32_e32 v25, v97, v25, vcc
	v_cmp_le_i32_e32 vcc, v90, v105
	v_accvgpr_read_b32 v22, a11
	v_mul_f32_e32 v23, s13, v23
	v_or_b32_e32 v92, 19, v81
	v_cndmask_b32_e32 v24, v97, v24, vcc
	v_cmp_le_i32_e32 vcc, v91, v105
	v_mul_f32_e32 v22, s13, v22
	v_or_b32_e32 v93, 24, v81
	v_cndmask_b32_e32 v23, v97, v23, vcc
	v_cmp_le_i32_e32 vcc, v92, v105
	v_or_b32_e32 v94, 25, v81
	v_or_b32_e32 v95, 26, v81
	v_or_b32_e32 v96, 27, v81
	v_cndmask_b32_e32 v81, v97, v22, vcc
	v_max_f32_e32 v22, v33, v32
	v_accvgpr_read_b32 v21, a12
	v_max3_f32 v22, v22, v31, v30
	v_accvgpr_read_b32 v20, a13
	v_mul_f32_e32 v21, s13, v21
	v_cmp_le_i32_e32 vcc, v93, v105
	v_max3_f32 v22, v22, v29, v28
	v_accvgpr_read_b32 v19, a14
	v_mul_f32_e32 v20, s13, v20
	v_cndmask_b32_e32 v21, v97, v21, vcc
	v_cmp_le_i32_e32 vcc, v94, v105
	v_max3_f32 v22, v22, v27, v26
	v_accvgpr_read_b32 v18, a15
	v_mul_f32_e32 v19, s13, v19
	v_cndmask_b32_e32 v20, v97, v20, vcc
	v_cmp_le_i32_e32 vcc, v95, v105
	v_max3_f32 v22, v22, v25, v24
	v_mul_f32_e32 v18, s13, v18
	v_cndmask_b32_e32 v19, v97, v19, vcc
	v_cmp_le_i32_e32 vcc, v96, v105
	v_max3_f32 v22, v22, v23, v81
	v_max3_f32 v22, v22, v21, v20
	v_cndmask_b32_e32 v18, v97, v18, vcc
	v_max3_f32 v22, v22, v19, v18
	v_xor_b32_e32 v85, 0x80, v106
	ds_bpermute_b32 v82, v85, v22
	s_mov_b32 s4, 0xc2fc0000
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v22, v120, v22, v82
	v_sub_f32_e32 v33, v33, v22
	v_sub_f32_e32 v32, v32, v22
	v_sub_f32_e32 v92, v18, v22
	v_mul_f32_e32 v18, 0x3fb8aa3b, v33
	v_sub_f32_e32 v83, v28, v22
	v_sub_f32_e32 v91, v19, v22
	v_mov_b32_e32 v28, 0x42800000
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v32
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v33
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v32
	v_exp_f32_e32 v19, v19
	v_sub_f32_e32 v84, v27, v22
	v_not_b32_e32 v27, 63
	v_sub_f32_e32 v89, v23, v22
	v_cndmask_b32_e32 v23, 0, v27, vcc
	v_sub_f32_e32 v31, v31, v22
	v_ldexp_f32 v23, v18, v23
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_sub_f32_e32 v30, v30, v22
	v_sub_f32_e32 v88, v24, v22
	v_ldexp_f32 v24, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v31
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v30
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v31
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v30
	v_exp_f32_e32 v19, v19
	v_sub_f32_e32 v87, v25, v22
	v_cndmask_b32_e32 v25, 0, v27, vcc
	v_sub_f32_e32 v82, v29, v22
	v_ldexp_f32 v29, v18, v25
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_ldexp_f32 v30, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v82
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v83
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v82
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v83
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e32 v25, 0, v27, vcc
	v_ldexp_f32 v25, v18, v25
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_sub_f32_e32 v86, v26, v22
	v_ldexp_f32 v26, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v84
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v86
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v84
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v86
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e32 v31, 0, v27, vcc
	v_ldexp_f32 v33, v18, v31
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_sub_f32_e32 v90, v81, v22
	v_ldexp_f32 v81, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v87
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v88
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v87
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v88
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e32 v31, 0, v27, vcc
	v_ldexp_f32 v31, v18, v31
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_ldexp_f32 v32, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v89
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v90
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v89
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v90
	v_exp_f32_e32 v19, v19
	v_cndmask_b32_e32 v82, 0, v27, vcc
	v_sub_f32_e32 v21, v21, v22
	v_ldexp_f32 v82, v18, v82
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_sub_f32_e32 v20, v20, v22
	v_ldexp_f32 v83, v19, v18
	v_mul_f32_e32 v18, 0x3fb8aa3b, v21
	v_cmp_gt_f32_e32 vcc, s4, v18
	v_mul_f32_e32 v19, 0x3fb8aa3b, v20
	v_cmp_gt_f32_e64 s[0:1], s4, v19
	v_cndmask_b32_e32 v18, 0, v28, vcc
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v21
	v_cndmask_b32_e64 v19, 0, v28, s[0:1]
	v_exp_f32_e32 v18, v18
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v20
	v_exp_f32_e32 v20, v19
	v_cndmask_b32_e32 v19, 0, v27, vcc
	v_ldexp_f32 v19, v18, v19
	v_cndmask_b32_e64 v18, 0, v27, s[0:1]
	v_ldexp_f32 v18, v20, v18
	v_mul_f32_e32 v20, 0x3fb8aa3b, v91
	v_cmp_gt_f32_e32 vcc, s4, v20
	v_mul_f32_e32 v21, 0x3fb8aa3b, v92
	v_cmp_gt_f32_e64 s[0:1], s4, v21
	v_cndmask_b32_e32 v20, 0, v28, vcc
	v_fmac_f32_e32 v20, 0x3fb8aa3b, v91
	v_cndmask_b32_e64 v21, 0, v28, s[0:1]
	v_exp_f32_e32 v20, v20
	v_fmac_f32_e32 v21, 0x3fb8aa3b, v92
	v_exp_f32_e32 v84, v21
	v_cndmask_b32_e32 v21, 0, v27, vcc
	v_ldexp_f32 v21, v20, v21
	v_cndmask_b32_e64 v20, 0, v27, s[0:1]
	v_ldexp_f32 v20, v84, v20
	v_add_f32_e32 v84, v23, v24
	v_add_f32_e32 v84, v29, v84
	v_add_f32_e32 v84, v30, v84
	v_add_f32_e32 v84, v25, v84
	v_add_f32_e32 v84, v26, v84
	v_add_f32_e32 v84, v33, v84
	v_add_f32_e32 v84, v81, v84
	v_add_f32_e32 v84, v31, v84
	v_add_f32_e32 v84, v32, v84
	v_add_f32_e32 v84, v82, v84
	v_add_f32_e32 v84, v83, v84
	v_add_f32_e32 v84, v19, v84
	v_add_f32_e32 v84, v18, v84
	v_add_f32_e32 v84, v21, v84
	v_add_f32_e32 v84, v20, v84
	ds_bpermute_b32 v85, v85, v84
	s_andn2_b64 vcc, exec, s[2:3]
	s_cbranch_vccz .LBB0_32
	v_cmp_gt_i32_e32 vcc, s12, v105
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execnz .LBB0_33
.LBB0_31:
	s_endpgm
.LBB0_32:
	v_sub_f32_e32 v22, v120, v22
	v_mul_f32_e32 v86, 0x3fb8aa3b, v22
	v_cmp_gt_f32_e32 vcc, s4, v86
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v84, v84, v85
	s_movk_i32 s1, 0x7fff
	v_cndmask_b32_e32 v28, 0, v28, vcc
	v_fmac_f32_e32 v28, 0x3fb8aa3b, v22
	v_exp_f32_e32 v22, v28
	v_cndmask_b32_e32 v27, 0, v27, vcc
	v_bfe_u32 v28, v23, 16, 1
	v_mov_b32_e32 v86, 0x7fff
	v_ldexp_f32 v22, v22, v27
	v_fmac_f32_e32 v84, v17, v22
	v_bfe_u32 v17, v29, 16, 1
	v_bfe_u32 v27, v30, 16, 1
	v_add3_u32 v17, v29, v17, s1
	v_add3_u32 v27, v30, v27, s1
	v_lshrrev_b32_e32 v17, 16, v17
	v_cmp_o_f32_e32 vcc, v29, v29
	v_bfe_u32 v85, v24, 16, 1
	v_add3_u32 v28, v23, v28, s1
	v_lshrrev_b32_e32 v27, 16, v27
	v_cndmask_b32_e32 v17, v86, v17, vcc
	v_cmp_o_f32_e32 vcc, v30, v30
	v_add3_u32 v85, v24, v85, s1
	v_lshrrev_b32_e32 v28, 16, v28
	v_cndmask_b32_e32 v27, v86, v27, vcc
	s_mov_b32 s0, 0x5040100
	v_cmp_o_f32_e32 vcc, v23, v23
	v_lshrrev_b32_e32 v85, 16, v85
	v_perm_b32 v29, v27, v17, s0
	v_cndmask_b32_e32 v17, v86, v28, vcc
	v_cmp_o_f32_e32 vcc, v24, v24
	v_bfe_u32 v24, v25, 16, 1
	v_bfe_u32 v27, v26, 16, 1
	v_cndmask_b32_e32 v23, v86, v85, vcc
	v_perm_b32 v28, v23, v17, s0
	v_bfe_u32 v17, v33, 16, 1
	v_bfe_u32 v23, v81, 16, 1
	v_add3_u32 v17, v33, v17, s1
	v_add3_u32 v23, v81, v23, s1
	v_lshrrev_b32_e32 v17, 16, v17
	v_cmp_o_f32_e32 vcc, v33, v33
	v_add3_u32 v24, v25, v24, s1
	v_lshrrev_b32_e32 v23, 16, v23
	v_cndmask_b32_e32 v17, v86, v17, vcc
	v_cmp_o_f32_e32 vcc, v81, v81
	v_add3_u32 v27, v26, v27, s1
	v_lshrrev_b32_e32 v24, 16, v24
	v_cndmask_b32_e32 v23, v86, v23, vcc
	v_cmp_o_f32_e32 vcc, v25, v25
	v_lshrrev_b32_e32 v30, 16, v27
	v_perm_b32 v27, v23, v17, s0
	v_cndmask_b32_e32 v17, v86, v24, vcc
	v_cmp_o_f32_e32 vcc, v26, v26
	v_bfe_u32 v24, v31, 16, 1
	v_bfe_u32 v25, v32, 16, 1
	v_cndmask_b32_e32 v23, v86, v30, vcc
	v_perm_b32 v26, v23, v17, s0
	v_bfe_u32 v17, v82, 16, 1
	v_bfe_u32 v23, v83, 16, 1
	v_add3_u32 v17, v82, v17, s1
	v_add3_u32 v23, v83, v23, s1
	v_lshrrev_b32_e32 v17, 16, v17
	v_cmp_o_f32_e32 vcc, v82, v82
	v_add3_u32 v24, v31, v24, s1
	v_lshrrev_b32_e32 v23, 16, v23
	v_cndmask_b32_e32 v17, v86, v17, vcc
	v_cmp_o_f32_e32 vcc, v83, v83
	v_add3_u32 v25, v32, v25, s1
	v_lshrrev_b32_e32 v24, 16, v24
	v_cndmask_b32_e32 v23, v86, v23, vcc
	v_cmp_o_f32_e32 vcc, v31, v31
	v_lshrrev_b32_e32 v30, 16, v25
	v_perm_b32 v25, v23, v17, s0
	v_cndmask_b32_e32 v17, v86, v24, vcc
	v_cmp_o_f32_e32 vcc, v32, v32
	v_bfe_u32 v31, v18, 16, 1
	v_add3_u32 v32, v18, v31, s1
	v_cndmask_b32_e32 v23, v86, v30, vcc
	v_bfe_u32 v30, v19, 16, 1
	v_perm_b32 v24, v23, v17, s0
	v_bfe_u32 v23, v20, 16, 1
	v_add3_u32 v33, v19, v30, s1
	v_perm_b32 v31, v15, v14, s0
	v_perm_b32 v30, v13, v12, s0
	v_add3_u32 v23, v20, v23, s1
	v_pk_mul_f32 v[12:13], v[8:9], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[4:5], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[0:1], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[0:1], v[36:37], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[14:15], v[10:11], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[6:7], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[2:3], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[34:35], v[22:23] op_sel_hi:[1,0]
	v_bfe_u32 v17, v21, 16, 1
	v_accvgpr_write_b32 a0, v0
	v_accvgpr_write_b32 a1, v1
	v_accvgpr_write_b32 a2, v2
	v_accvgpr_write_b32 a3, v3
	v_accvgpr_write_b32 a4, v4
	v_accvgpr_write_b32 a5, v5
	v_accvgpr_write_b32 a6, v6
	v_accvgpr_write_b32 a7, v7
	v_accvgpr_write_b32 a8, v8
	v_accvgpr_write_b32 a9, v9
	v_accvgpr_write_b32 a10, v10
	v_accvgpr_write_b32 a11, v11
	v_accvgpr_write_b32 a12, v12
	v_accvgpr_write_b32 a13, v13
	v_accvgpr_write_b32 a14, v14
	v_accvgpr_write_b32 a15, v15
	v_perm_b32 v1, v74, v71, s0
	v_perm_b32 v0, v70, v69, s0
	v_mfma_f32_32x32x8_bf16 a[0:15], v[30:31], v[28:29], a[0:15]
	v_add3_u32 v17, v21, v17, s1
	v_lshrrev_b32_e32 v17, 16, v17
	v_cmp_o_f32_e32 vcc, v21, v21
	v_lshrrev_b32_e32 v2, 16, v23
	v_lshrrev_b32_e32 v3, 16, v33
	v_cndmask_b32_e32 v5, v86, v17, vcc
	v_cmp_o_f32_e32 vcc, v20, v20
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[26:27], a[0:15]
	v_perm_b32 v1, v79, v77, s0
	v_perm_b32 v0, v75, v72, s0
	v_cndmask_b32_e32 v2, v86, v2, vcc
	v_cmp_o_f32_e32 vcc, v19, v19
	v_lshrrev_b32_e32 v4, 16, v32
	v_perm_b32 v21, v2, v5, s0
	v_cndmask_b32_e32 v2, v86, v3, vcc
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[24:25], a[0:15]
	v_perm_b32 v1, v80, v78, s0
	v_perm_b32 v0, v76, v73, s0
	v_cmp_o_f32_e32 vcc, v18, v18
	v_perm_b32 v19, v63, v65, s0
	v_perm_b32 v18, v64, v66, s0
	v_cndmask_b32_e32 v3, v86, v4, vcc
	v_perm_b32 v20, v3, v2, s0
	v_pk_mul_f32 v[14:15], v[52:53], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[50:51], v[22:23] op_sel_hi:[1,0]
	v_mfma_f32_32x32x8_bf16 a[0:15], v[0:1], v[20:21], a[0:15]
	v_mul_f32_e64 v10, v48, v22
	v_mul_f32_e64 v11, v49, v22
	v_mul_f32_e64 v8, v46, v22
	v_mul_f32_e64 v9, v47, v22
	v_mul_f32_e64 v6, v44, v22
	v_mul_f32_e64 v7, v45, v22
	v_pk_mul_f32 v[4:5], v[42:43], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[40:41], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[0:1], v[38:39], v[22:23] op_sel_hi:[1,0]
	v_perm_b32 v17, v67, v68, s0
	v_accvgpr_write_b32 a31, v15
	v_accvgpr_write_b32 a30, v14
	v_accvgpr_write_b32 a29, v13
	v_accvgpr_write_b32 a28, v12
	v_accvgpr_write_b32 a27, v11
	v_accvgpr_write_b32 a26, v10
	v_accvgpr_write_b32 a25, v9
	v_accvgpr_write_b32 a24, v8
	v_accvgpr_write_b32 a23, v7
	v_accvgpr_write_b32 a22, v6
	v_accvgpr_write_b32 a21, v5
	v_accvgpr_write_b32 a20, v4
	v_accvgpr_write_b32 a19, v3
	v_accvgpr_write_b32 a18, v2
	v_accvgpr_write_b32 a17, v1
	v_accvgpr_write_b32 a16, v0
	v_perm_b32 v16, v16, v54, s0
	v_perm_b32 v1, v55, v57, s0
	v_mfma_f32_32x32x8_bf16 a[16:31], v[18:19], v[28:29], a[16:31]
	v_perm_b32 v0, v56, v58, s0
	v_perm_b32 v13, v59, v61, s0
	v_perm_b32 v12, v60, v62, s0
	v_accvgpr_read_b32 v11, a15
	v_accvgpr_read_b32 v10, a14
	v_accvgpr_read_b32 v9, a13
	v_accvgpr_read_b32 v8, a12
	v_mfma_f32_32x32x8_bf16 a[16:31], v[16:17], v[26:27], a[16:31]
	v_accvgpr_read_b32 v7, a11
	v_accvgpr_read_b32 v6, a10
	v_accvgpr_read_b32 v5, a9
	v_accvgpr_read_b32 v4, a8
	v_accvgpr_read_b32 v3, a7
	v_accvgpr_read_b32 v2, a6
	v_accvgpr_read_b32 v35, a3
	v_mfma_f32_32x32x8_bf16 a[16:31], v[0:1], v[24:25], a[16:31]
	v_accvgpr_read_b32 v1, a5
	v_accvgpr_read_b32 v0, a4
	v_accvgpr_read_b32 v34, a2
	v_accvgpr_read_b32 v37, a1
	v_accvgpr_read_b32 v36, a0
	v_mov_b32_e32 v17, v84
	v_mfma_f32_32x32x8_bf16 a[16:31], v[12:13], v[20:21], a[16:31]
	s_nop 10
	v_accvgpr_read_b32 v53, a31
	v_accvgpr_read_b32 v52, a30
	v_accvgpr_read_b32 v51, a29
	v_accvgpr_read_b32 v50, a28
	v_accvgpr_read_b32 v49, a27
	v_accvgpr_read_b32 v48, a26
	v_accvgpr_read_b32 v47, a25
	v_accvgpr_read_b32 v46, a24
	v_accvgpr_read_b32 v45, a23
	v_accvgpr_read_b32 v44, a22
	v_accvgpr_read_b32 v43, a21
	v_accvgpr_read_b32 v42, a20
	v_accvgpr_read_b32 v41, a19
	v_accvgpr_read_b32 v40, a18
	v_accvgpr_read_b32 v39, a17
	v_accvgpr_read_b32 v38, a16
	v_cmp_gt_i32_e32 vcc, s12, v105
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_31
.LBB0_33:
	v_div_scale_f32 v13, s[0:1], v17, v17, v53
	v_rcp_f32_e32 v14, v13
	v_lshlrev_b32_e32 v12, 6, v105
	v_fma_f32 v15, -v13, v14, 1.0
	v_fmac_f32_e32 v14, v15, v14
	v_div_scale_f32 v15, vcc, v53, v17, v53
	v_mul_f32_e32 v16, v15, v14
	v_fma_f32 v18, -v13, v16, v15
	v_fmac_f32_e32 v16, v18, v14
	v_fma_f32 v13, -v13, v16, v15
	v_div_scale_f32 v15, s[0:1], v17, v17, v52
	v_rcp_f32_e32 v18, v15
	v_div_fmas_f32 v13, v13, v14, v16
	v_div_fixup_f32 v14, v13, v17, v53
	v_fma_f32 v13, -v15, v18, 1.0
	v_fmac_f32_e32 v18, v13, v18
	v_div_scale_f32 v13, vcc, v52, v17, v52
	v_mul_f32_e32 v16, v13, v18
	v_fma_f32 v19, -v15, v16, v13
	v_fmac_f32_e32 v16, v19, v18
	v_div_scale_f32 v19, s[0:1], v17, v17, v51
	v_rcp_f32_e32 v20, v19
	v_fma_f32 v13, -v15, v16, v13
	v_div_fmas_f32 v13, v13, v18, v16
	v_div_fixup_f32 v15, v13, v17, v52
	v_fma_f32 v13, -v19, v20, 1.0
	v_fmac_f32_e32 v20, v13, v20
	v_div_scale_f32 v13, vcc, v51, v17, v51
	v_mul_f32_e32 v16, v13, v20
	v_fma_f32 v18, -v19, v16, v13
	v_fmac_f32_e32 v16, v18, v20
	v_div_scale_f32 v18, s[0:1], v17, v17, v50
	v_fma_f32 v13, -v19, v16, v13
	v_rcp_f32_e32 v19, v18
	v_div_fmas_f32 v13, v13, v20, v16
	v_div_fixup_f32 v16, v13, v17, v51
	v_fma_f32 v13, -v18, v19, 1.0
	v_fmac_f32_e32 v19, v13, v19
	v_div_scale_f32 v13, vcc, v50, v17, v50
	v_mul_f32_e32 v20, v13, v19
	v_fma_f32 v21, -v18, v20, v13
	v_fmac_f32_e32 v20, v21, v19
	v_div_scale_f32 v21, s[0:1], v17, v17, v49
	v_rcp_f32_e32 v22, v21
	v_fma_f32 v13, -v18, v20, v13
	v_div_fmas_f32 v13, v13, v19, v20
	v_div_fixup_f32 v18, v13, v17, v50
	v_fma_f32 v13, -v21, v22, 1.0
	v_fmac_f32_e32 v22, v13, v22
	v_div_scale_f32 v13, vcc, v49, v17, v49
	v_mul_f32_e32 v19, v13, v22
	v_fma_f32 v20, -v21, v19, v13
	v_fmac_f32_e32 v19, v20, v22
	v_div_scale_f32 v20, s[0:1], v17, v17, v48
	v_fma_f32 v13, -v21, v19, v13
	v_rcp_f32_e32 v21, v20
	v_div_fmas_f32 v13, v13, v22, v19
	v_div_fixup_f32 v19, v13, v17, v49
	v_fma_f32 v13, -v20, v21, 1.0
	v_fmac_f32_e32 v21, v13, v21
	v_div_scale_f32 v13, vcc, v48, v17, v48
	v_mul_f32_e32 v22, v13, v21
	v_fma_f32 v23, -v20, v22, v13
	v_fmac_f32_e32 v22, v23, v21
	v_div_scale_f32 v23, s[0:1], v17, v17, v47
	v_rcp_f32_e32 v24, v23
	v_fma_f32 v13, -v20, v22, v13
	v_div_fmas_f32 v13, v13, v21, v22
	v_div_fixup_f32 v20, v13, v17, v48
	v_fma_f32 v13, -v23, v24, 1.0
	v_fmac_f32_e32 v24, v13, v24
	v_div_scale_f32 v13, vcc, v47, v17, v47
	v_mul_f32_e32 v21, v13, v24
	v_fma_f32 v22, -v23, v21, v13
	v_fmac_f32_e32 v21, v22, v24
	v_div_scale_f32 v22, s[0:1], v17, v17, v46
	v_fma_f32 v13, -v23, v21, v13
	v_rcp_f32_e32 v23, v22
	v_div_fmas_f32 v13, v13, v24, v21
	v_div_fixup_f32 v21, v13, v17, v47
	v_fma_f32 v13, -v22, v23, 1.0
	v_fmac_f32_e32 v23, v13, v23
	v_div_scale_f32 v13, vcc, v46, v17, v46
	v_mul_f32_e32 v24, v13, v23
	v_fma_f32 v25, -v22, v24, v13
	v_fmac_f32_e32 v24, v25, v23
	v_div_scale_f32 v25, s[0:1], v17, v17, v45
	v_rcp_f32_e32 v26, v25
	v_fma_f32 v13, -v22, v24, v13
	v_div_fmas_f32 v13, v13, v23, v24
	v_div_fixup_f32 v22, v13, v17, v46
	v_fma_f32 v13, -v25, v26, 1.0
	v_fmac_f32_e32 v26, v13, v26
	v_div_scale_f32 v13, vcc, v45, v17, v45
	v_mul_f32_e32 v23, v13, v26
	v_fma_f32 v24, -v25, v23, v13
	v_fmac_f32_e32 v23, v24, v26
	v_div_scale_f32 v24, s[0:1], v17, v17, v44
	v_fma_f32 v13, -v25, v23, v13
	v_rcp_f32_e32 v25, v24
	v_div_fmas_f32 v13, v13, v26, v23
	v_div_fixup_f32 v23, v13, v17, v45
	v_fma_f32 v13, -v24, v25, 1.0
	v_fmac_f32_e32 v25, v13, v25
	v_div_scale_f32 v13, vcc, v44, v17, v44
	v_mul_f32_e32 v26, v13, v25
	v_fma_f32 v27, -v24, v26, v13
	v_fmac_f32_e32 v26, v27, v25
	v_div_scale_f32 v27, s[0:1], v17, v17, v43
	v_rcp_f32_e32 v28, v27
	v_fma_f32 v13, -v24, v26, v13
	v_div_fmas_f32 v13, v13, v25, v26
	v_div_fixup_f32 v24, v13, v17, v44
	v_fma_f32 v13, -v27, v28, 1.0
	v_fmac_f32_e32 v28, v13, v28
	v_div_scale_f32 v13, vcc, v43, v17, v43
	v_mul_f32_e32 v25, v13, v28
	v_fma_f32 v26, -v27, v25, v13
	v_fmac_f32_e32 v25, v26, v28
	v_div_scale_f32 v26, s[0:1], v17, v17, v42
	v_fma_f32 v13, -v27, v25, v13
	v_rcp_f32_e32 v27, v26
	v_div_fmas_f32 v13, v13, v28, v25
	v_div_fixup_f32 v25, v13, v17, v43
	v_fma_f32 v13, -v26, v27, 1.0
	v_fmac_f32_e32 v27, v13, v27
	v_div_scale_f32 v13, vcc, v42, v17, v42
	v_mul_f32_e32 v28, v13, v27
	v_fma_f32 v29, -v26, v28, v13
	v_fmac_f32_e32 v28, v29, v27
	v_fma_f32 v13, -v26, v28, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v41
	v_rcp_f32_e32 v29, v26
	v_div_fmas_f32 v13, v13, v27, v28
	v_div_fixup_f32 v27, v13, v17, v42
	v_fma_f32 v13, -v26, v29, 1.0
	v_fmac_f32_e32 v29, v13, v29
	v_div_scale_f32 v13, vcc, v41, v17, v41
	v_mul_f32_e32 v28, v13, v29
	v_fma_f32 v30, -v26, v28, v13
	v_fmac_f32_e32 v28, v30, v29
	v_fma_f32 v13, -v26, v28, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v40
	v_rcp_f32_e32 v30, v26
	v_div_fmas_f32 v13, v13, v29, v28
	v_div_fixup_f32 v28, v13, v17, v41
	v_fma_f32 v13, -v26, v30, 1.0
	v_fmac_f32_e32 v30, v13, v30
	v_div_scale_f32 v13, vcc, v40, v17, v40
	v_mul_f32_e32 v29, v13, v30
	v_fma_f32 v31, -v26, v29, v13
	v_fmac_f32_e32 v29, v31, v30
	v_fma_f32 v13, -v26, v29, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v39
	v_rcp_f32_e32 v31, v26
	v_div_fmas_f32 v13, v13, v30, v29
	v_div_fixup_f32 v29, v13, v17, v40
	v_fma_f32 v13, -v26, v31, 1.0
	v_fmac_f32_e32 v31, v13, v31
	v_div_scale_f32 v13, vcc, v39, v17, v39
	v_mul_f32_e32 v30, v13, v31
	v_fma_f32 v32, -v26, v30, v13
	v_fmac_f32_e32 v30, v32, v31
	v_fma_f32 v13, -v26, v30, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v38
	v_rcp_f32_e32 v32, v26
	v_div_fmas_f32 v13, v13, v31, v30
	v_div_fixup_f32 v30, v13, v17, v39
	v_fma_f32 v13, -v26, v32, 1.0
	v_fmac_f32_e32 v32, v13, v32
	v_div_scale_f32 v13, vcc, v38, v17, v38
	v_mul_f32_e32 v31, v13, v32
	v_fma_f32 v33, -v26, v31, v13
	v_fmac_f32_e32 v31, v33, v32
	v_fma_f32 v13, -v26, v31, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v11
	v_rcp_f32_e32 v33, v26
	v_div_fmas_f32 v13, v13, v32, v31
	v_div_fixup_f32 v31, v13, v17, v38
	v_fma_f32 v13, -v26, v33, 1.0
	v_fmac_f32_e32 v33, v13, v33
	v_div_scale_f32 v13, vcc, v11, v17, v11
	v_mul_f32_e32 v32, v13, v33
	v_fma_f32 v38, -v26, v32, v13
	v_fmac_f32_e32 v32, v38, v33
	v_fma_f32 v13, -v26, v32, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v10
	v_rcp_f32_e32 v38, v26
	v_div_fmas_f32 v13, v13, v33, v32
	v_div_fixup_f32 v11, v13, v17, v11
	v_fma_f32 v13, -v26, v38, 1.0
	v_fmac_f32_e32 v38, v13, v38
	v_div_scale_f32 v13, vcc, v10, v17, v10
	v_mul_f32_e32 v32, v13, v38
	v_fma_f32 v33, -v26, v32, v13
	v_fmac_f32_e32 v32, v33, v38
	v_fma_f32 v13, -v26, v32, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v9
	v_rcp_f32_e32 v33, v26
	v_div_fmas_f32 v13, v13, v38, v32
	v_div_fixup_f32 v10, v13, v17, v10
	v_fma_f32 v13, -v26, v33, 1.0
	v_fmac_f32_e32 v33, v13, v33
	v_div_scale_f32 v13, vcc, v9, v17, v9
	v_mul_f32_e32 v32, v13, v33
	v_fma_f32 v38, -v26, v32, v13
	v_fmac_f32_e32 v32, v38, v33
	v_fma_f32 v13, -v26, v32, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v8
	v_rcp_f32_e32 v38, v26
	v_div_fmas_f32 v13, v13, v33, v32
	v_div_fixup_f32 v9, v13, v17, v9
	v_fma_f32 v13, -v26, v38, 1.0
	v_fmac_f32_e32 v38, v13, v38
	v_div_scale_f32 v13, vcc, v8, v17, v8
	v_mul_f32_e32 v32, v13, v38
	v_fma_f32 v33, -v26, v32, v13
	v_fmac_f32_e32 v32, v33, v38
	v_fma_f32 v13, -v26, v32, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v7
	v_rcp_f32_e32 v33, v26
	v_div_fmas_f32 v13, v13, v38, v32
	v_div_fixup_f32 v8, v13, v17, v8
	v_fma_f32 v13, -v26, v33, 1.0
	v_fmac_f32_e32 v33, v13, v33
	v_div_scale_f32 v13, vcc, v7, v17, v7
	v_mul_f32_e32 v32, v13, v33
	v_fma_f32 v38, -v26, v32, v13
	v_fmac_f32_e32 v32, v38, v33
	v_fma_f32 v13, -v26, v32, v13
	v_div_scale_f32 v26, s[0:1], v17, v17, v6
	v_rcp_f32_e32 v38, v26
	v_div_fmas_f32 v13, v13, v33, v32
	v_div_fixup_f32 v32, v13, v17, v7
	v_fma_f32 v7, -v26, v38, 1.0
	v_fmac_f32_e32 v38, v7, v38
	v_div_scale_f32 v7, vcc, v6, v17, v6
	v_mul_f32_e32 v13, v7, v38
	v_fma_f32 v33, -v26, v13, v7
	v_fmac_f32_e32 v13, v33, v38
	v_fma_f32 v7, -v26, v13, v7
	v_div_scale_f32 v26, s[0:1], v17, v17, v5
	v_rcp_f32_e32 v33, v26
	v_div_fmas_f32 v7, v7, v38, v13
	v_div_fixup_f32 v38, v7, v17, v6
	v_fma_f32 v6, -v26, v33, 1.0
	v_fmac_f32_e32 v33, v6, v33
	v_div_scale_f32 v6, vcc, v5, v17, v5
	v_mul_f32_e32 v7, v6, v33
	v_fma_f32 v13, -v26, v7, v6
	v_fmac_f32_e32 v7, v13, v33
	v_div_scale_f32 v13, s[0:1], v17, v17, v4
	v_fma_f32 v6, -v26, v7, v6
	v_rcp_f32_e32 v26, v13
	v_div_fmas_f32 v6, v6, v33, v7
	v_div_fixup_f32 v33, v6, v17, v5
	v_fma_f32 v5, -v13, v26, 1.0
	v_fmac_f32_e32 v26, v5, v26
	v_div_scale_f32 v5, vcc, v4, v17, v4
	v_mul_f32_e32 v6, v5, v26
	v_fma_f32 v7, -v13, v6, v5
	v_fmac_f32_e32 v6, v7, v26
	v_fma_f32 v5, -v13, v6, v5
	v_div_fmas_f32 v5, v5, v26, v6
	v_ashrrev_i32_e32 v13, 31, v12
	v_div_fixup_f32 v26, v5, v17, v4
	v_lshl_add_u64 v[4:5], v[12:13], 1, s[10:11]
	v_div_scale_f32 v12, s[0:1], v17, v17, v37
	v_rcp_f32_e32 v13, v12
	v_lshlrev_b32_e32 v6, 1, v104
	v_mov_b32_e32 v7, 0
	v_lshl_add_u64 v[4:5], v[4:5], 0, v[6:7]
	v_fma_f32 v6, -v12, v13, 1.0
	v_fmac_f32_e32 v13, v6, v13
	v_div_scale_f32 v6, vcc, v37, v17, v37
	v_mul_f32_e32 v7, v6, v13
	v_fma_f32 v39, -v12, v7, v6
	v_fmac_f32_e32 v7, v39, v13
	v_fma_f32 v6, -v12, v7, v6
	v_div_scale_f32 v12, s[0:1], v17, v17, v36
	v_rcp_f32_e32 v39, v12
	v_div_fmas_f32 v6, v6, v13, v7
	v_div_fixup_f32 v6, v6, v17, v37
	v_fma_f32 v7, -v12, v39, 1.0
	v_fmac_f32_e32 v39, v7, v39
	v_div_scale_f32 v7, vcc, v36, v17, v36
	v_mul_f32_e32 v13, v7, v39
	v_fma_f32 v37, -v12, v13, v7
	v_fmac_f32_e32 v13, v37, v39
	v_fma_f32 v7, -v12, v13, v7
	v_div_scale_f32 v12, s[0:1], v17, v17, v35
	v_rcp_f32_e32 v37, v12
	v_div_fmas_f32 v7, v7, v39, v13
	v_div_fixup_f32 v13, v7, v17, v36
	v_fma_f32 v7, -v12, v37, 1.0
	v_fmac_f32_e32 v37, v7, v37
	v_div_scale_f32 v7, vcc, v35, v17, v35
	v_mul_f32_e32 v36, v7, v37
	v_fma_f32 v39, -v12, v36, v7
	v_fmac_f32_e32 v36, v39, v37
	v_fma_f32 v7, -v12, v36, v7
	v_div_scale_f32 v12, s[0:1], v17, v17, v34
	v_rcp_f32_e32 v39, v12
	v_div_fmas_f32 v7, v7, v37, v36
	v_div_fixup_f32 v7, v7, v17, v35
	s_movk_i32 s0, 0x7fff
	v_fma_f32 v35, -v12, v39, 1.0
	v_fmac_f32_e32 v39, v35, v39
	v_div_scale_f32 v35, vcc, v34, v17, v34
	v_mul_f32_e32 v36, v35, v39
	v_fma_f32 v37, -v12, v36, v35
	v_fmac_f32_e32 v36, v37, v39
	v_fma_f32 v12, -v12, v36, v35
	v_div_fmas_f32 v12, v12, v39, v36
	v_div_fixup_f32 v12, v12, v17, v34
	v_bfe_u32 v34, v12, 16, 1
	v_bfe_u32 v35, v7, 16, 1
	v_add3_u32 v34, v12, v34, s0
	v_add3_u32 v35, v7, v35, s0
	v_lshrrev_b32_e32 v34, 16, v34
	v_mov_b32_e32 v39, 0x7fff
	v_cmp_o_f32_e32 vcc, v12, v12
	v_bfe_u32 v36, v13, 16, 1
	v_lshrrev_b32_e32 v35, 16, v35
	v_cndmask_b32_e32 v12, v39, v34, vcc
	v_cmp_o_f32_e32 vcc, v7, v7
	v_add3_u32 v36, v13, v36, s0
	v_bfe_u32 v37, v6, 16, 1
	v_cndmask_b32_e32 v7, v39, v35, vcc
	v_cmp_o_f32_e32 vcc, v13, v13
	v_div_scale_f32 v13, s[2:3], v17, v17, v3
	v_rcp_f32_e32 v34, v13
	v_add3_u32 v37, v6, v37, s0
	v_lshrrev_b32_e32 v36, 16, v36
	s_mov_b32 s1, 0x5040100
	v_lshrrev_b32_e32 v37, 16, v37
	v_perm_b32 v7, v7, v12, s1
	v_cndmask_b32_e32 v12, v39, v36, vcc
	v_cmp_o_f32_e32 vcc, v6, v6
	s_nop 1
	v_cndmask_b32_e32 v6, v39, v37, vcc
	v_perm_b32 v6, v6, v12, s1
	v_fma_f32 v12, -v13, v34, 1.0
	v_fmac_f32_e32 v34, v12, v34
	v_div_scale_f32 v12, vcc, v3, v17, v3
	v_mul_f32_e32 v35, v12, v34
	v_fma_f32 v36, -v13, v35, v12
	v_fmac_f32_e32 v35, v36, v34
	v_fma_f32 v12, -v13, v35, v12
	v_div_scale_f32 v13, s[2:3], v17, v17, v2
	v_rcp_f32_e32 v36, v13
	v_div_fmas_f32 v12, v12, v34, v35
	v_div_fixup_f32 v3, v12, v17, v3
	global_store_dwordx2 v[4:5], v[6:7], off
	v_fma_f32 v12, -v13, v36, 1.0
	v_fmac_f32_e32 v36, v12, v36
	v_div_scale_f32 v12, vcc, v2, v17, v2
	v_mul_f32_e32 v34, v12, v36
	v_fma_f32 v35, -v13, v34, v12
	v_fmac_f32_e32 v34, v35, v36
	v_fma_f32 v12, -v13, v34, v12
	v_div_scale_f32 v13, s[2:3], v17, v17, v1
	v_rcp_f32_e32 v35, v13
	v_div_fmas_f32 v12, v12, v36, v34
	v_div_fixup_f32 v2, v12, v17, v2
	v_bfe_u32 v6, v3, 16, 1
	v_fma_f32 v12, -v13, v35, 1.0
	v_fmac_f32_e32 v35, v12, v35
	v_div_scale_f32 v12, vcc, v1, v17, v1
	v_mul_f32_e32 v34, v12, v35
	v_fma_f32 v36, -v13, v34, v12
	v_fmac_f32_e32 v34, v36, v35
	v_fma_f32 v12, -v13, v34, v12
	v_div_scale_f32 v13, s[2:3], v17, v17, v0
	v_rcp_f32_e32 v36, v13
	v_div_fmas_f32 v12, v12, v35, v34
	v_div_fixup_f32 v12, v12, v17, v1
	v_add3_u32 v6, v3, v6, s0
	v_fma_f32 v1, -v13, v36, 1.0
	v_fmac_f32_e32 v36, v1, v36
	v_div_scale_f32 v1, vcc, v0, v17, v0
	v_mul_f32_e32 v34, v1, v36
	v_fma_f32 v35, -v13, v34, v1
	v_fmac_f32_e32 v34, v35, v36
	v_fma_f32 v1, -v13, v34, v1
	v_div_fmas_f32 v1, v1, v36, v34
	v_div_fixup_f32 v0, v1, v17, v0
	v_bfe_u32 v1, v2, 16, 1
	v_add3_u32 v1, v2, v1, s0
	v_bfe_u32 v7, v0, 16, 1
	v_lshrrev_b32_e32 v1, 16, v1
	v_cmp_o_f32_e32 vcc, v2, v2
	v_bfe_u32 v13, v12, 16, 1
	v_add3_u32 v7, v0, v7, s0
	v_lshrrev_b32_e32 v6, 16, v6
	v_cndmask_b32_e32 v1, v39, v1, vcc
	v_cmp_o_f32_e32 vcc, v3, v3
	v_add3_u32 v13, v12, v13, s0
	v_lshrrev_b32_e32 v7, 16, v7
	v_cndmask_b32_e32 v2, v39, v6, vcc
	v_cmp_o_f32_e32 vcc, v0, v0
	v_lshrrev_b32_e32 v13, 16, v13
	v_perm_b32 v1, v2, v1, s1
	v_cndmask_b32_e32 v0, v39, v7, vcc
	v_cmp_o_f32_e32 vcc, v12, v12
	v_bfe_u32 v3, v33, 16, 1
	v_add3_u32 v3, v33, v3, s0
	v_cndmask_b32_e32 v2, v39, v13, vcc
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:16
	v_bfe_u32 v0, v38, 16, 1
	v_bfe_u32 v1, v32, 16, 1
	v_add3_u32 v0, v38, v0, s0
	v_bfe_u32 v2, v26, 16, 1
	v_add3_u32 v1, v32, v1, s0
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v38, v38
	v_add3_u32 v2, v26, v2, s0
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v39, v0, vcc
	v_cmp_o_f32_e32 vcc, v32, v32
	v_lshrrev_b32_e32 v2, 16, v2
	v_lshrrev_b32_e32 v3, 16, v3
	v_cndmask_b32_e32 v1, v39, v1, vcc
	v_cmp_o_f32_e32 vcc, v26, v26
	v_perm_b32 v1, v1, v0, s1
	s_nop 0
	v_cndmask_b32_e32 v0, v39, v2, vcc
	v_cmp_o_f32_e32 vcc, v33, v33
	s_nop 1
	v_cndmask_b32_e32 v2, v39, v3, vcc
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:32
	v_bfe_u32 v0, v10, 16, 1
	v_bfe_u32 v1, v11, 16, 1
	v_add3_u32 v0, v10, v0, s0
	v_bfe_u32 v2, v8, 16, 1
	v_add3_u32 v1, v11, v1, s0
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v10, v10
	v_bfe_u32 v3, v9, 16, 1
	v_add3_u32 v2, v8, v2, s0
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v39, v0, vcc
	v_cmp_o_f32_e32 vcc, v11, v11
	v_add3_u32 v3, v9, v3, s0
	v_lshrrev_b32_e32 v2, 16, v2
	v_cndmask_b32_e32 v1, v39, v1, vcc
	v_cmp_o_f32_e32 vcc, v8, v8
	v_lshrrev_b32_e32 v3, 16, v3
	v_perm_b32 v1, v1, v0, s1
	v_cndmask_b32_e32 v0, v39, v2, vcc
	v_cmp_o_f32_e32 vcc, v9, v9
	s_nop 1
	v_cndmask_b32_e32 v2, v39, v3, vcc
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:48
	v_bfe_u32 v0, v29, 16, 1
	v_bfe_u32 v1, v28, 16, 1
	v_add3_u32 v0, v29, v0, s0
	v_bfe_u32 v2, v31, 16, 1
	v_add3_u32 v1, v28, v1, s0
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v29, v29
	v_bfe_u32 v3, v30, 16, 1
	v_add3_u32 v2, v31, v2, s0
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v39, v0, vcc
	v_cmp_o_f32_e32 vcc, v28, v28
	v_add3_u32 v3, v30, v3, s0
	v_lshrrev_b32_e32 v2, 16, v2
	v_cndmask_b32_e32 v1, v39, v1, vcc
	v_cmp_o_f32_e32 vcc, v31, v31
	v_lshrrev_b32_e32 v3, 16, v3
	v_perm_b32 v1, v1, v0, s1
	v_cndmask_b32_e32 v0, v39, v2, vcc
	v_cmp_o_f32_e32 vcc, v30, v30
	s_nop 1
	v_cndmask_b32_e32 v2, v39, v3, vcc
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:64
	v_bfe_u32 v0, v24, 16, 1
	v_bfe_u32 v1, v23, 16, 1
	v_add3_u32 v0, v24, v0, s0
	v_bfe_u32 v2, v27, 16, 1
	v_add3_u32 v1, v23, v1, s0
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v24, v24
	v_bfe_u32 v3, v25, 16, 1
	v_add3_u32 v2, v27, v2, s0
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v39, v0, vcc
	v_cmp_o_f32_e32 vcc, v23, v23
	v_add3_u32 v3, v25, v3, s0
	v_lshrrev_b32_e32 v2, 16, v2
	v_cndmask_b32_e32 v1, v39, v1, vcc
	v_cmp_o_f32_e32 vcc, v27, v27
	v_lshrrev_b32_e32 v3, 16, v3
	v_perm_b32 v1, v1, v0, s1
	v_cndmask_b32_e32 v0, v39, v2, vcc
	v_cmp_o_f32_e32 vcc, v25, v25
	s_nop 1
	v_cndmask_b32_e32 v2, v39, v3, vcc
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:80
	v_bfe_u32 v0, v20, 16, 1
	v_bfe_u32 v1, v19, 16, 1
	v_add3_u32 v0, v20, v0, s0
	v_bfe_u32 v2, v22, 16, 1
	v_add3_u32 v1, v19, v1, s0
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v20, v20
	v_bfe_u32 v3, v21, 16, 1
	v_add3_u32 v2, v22, v2, s0
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v39, v0, vcc
	v_cmp_o_f32_e32 vcc, v19, v19
	v_add3_u32 v3, v21, v3, s0
	v_lshrrev_b32_e32 v2, 16, v2
	v_cndmask_b32_e32 v1, v39, v1, vcc
	v_cmp_o_f32_e32 vcc, v22, v22
	v_lshrrev_b32_e32 v3, 16, v3
	v_perm_b32 v1, v1, v0, s1
	v_cndmask_b32_e32 v0, v39, v2, vcc
	v_cmp_o_f32_e32 vcc, v21, v21
	s_nop 1
	v_cndmask_b32_e32 v2, v39, v3, vcc
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:96
	v_bfe_u32 v0, v15, 16, 1
	v_bfe_u32 v1, v14, 16, 1
	v_add3_u32 v0, v15, v0, s0
	v_cmp_o_f32_e32 vcc, v15, v15
	v_bfe_u32 v2, v18, 16, 1
	v_add3_u32 v1, v14, v1, s0
	v_cndmask_b32_sdwa v0, v39, v0, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_cmp_o_f32_e32 vcc, v14, v14
	v_bfe_u32 v3, v16, 16, 1
	v_add3_u32 v2, v18, v2, s0
	v_cndmask_b32_sdwa v1, v39, v1, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_cmp_o_f32_e32 vcc, v18, v18
	v_add3_u32 v3, v16, v3, s0
	v_perm_b32 v1, v1, v0, s1
	v_cndmask_b32_sdwa v0, v39, v2, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_cmp_o_f32_e32 vcc, v16, v16
	s_nop 1
	v_cndmask_b32_sdwa v2, v39, v3, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_perm_b32 v0, v2, v0, s1
	global_store_dwordx2 v[4:5], v[0:1], off offset:112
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
		.amdhsa_next_free_vgpr 204
		.amdhsa_next_free_sgpr 20
		.amdhsa_accum_offset 172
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
  - .agpr_count:     32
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
    .sgpr_count:     26
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     204
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
