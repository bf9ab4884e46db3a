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
	s_lshl_b32 s14, s16, 7
	s_mov_b64 s[0:1], s[2:3]
	s_add_i32 s2, s14, 0x80
	s_min_i32 s54, s12, s2
	s_cmp_gt_i32 s54, 0
	s_mov_b64 s[56:57], s[10:11]
	s_mov_b64 s[60:61], s[6:7]
	s_cselect_b64 s[10:11], -1, 0
	s_cmp_lt_i32 s54, 1
	s_mov_b32 s15, 0
	s_cbranch_scc1 .LBB0_2
	s_load_dword s15, s[8:9], 0x0
.LBB0_2:
	v_lshlrev_b32_e32 v18, 3, v0
	v_lshrrev_b32_e32 v1, 3, v0
	v_and_b32_e32 v6, 56, v18
	v_or_b32_e32 v76, 32, v1
	v_or_b32_e32 v2, 64, v1
	s_lshl_b32 s33, s16, 13
	v_lshl_or_b32 v77, v1, 6, v6
	v_or_b32_e32 v4, s14, v1
	v_or_b32_e32 v10, s14, v2
	v_lshlrev_b32_e32 v7, 6, v76
	v_lshlrev_b32_e32 v2, 6, v2
	v_or_b32_e32 v8, s33, v77
	v_or_b32_e32 v3, 0x60, v1
	v_or_b32_e32 v5, s14, v76
	v_or3_b32 v7, v7, v6, s33
	v_or3_b32 v12, v2, v6, s33
	v_lshlrev_b32_e32 v2, 1, v8
	v_bfrev_b32_e32 v19, 1
	v_cmp_gt_i32_e32 vcc, s12, v4
	v_or_b32_e32 v11, s14, v3
	v_lshlrev_b32_e32 v3, 6, v3
	v_cndmask_b32_e32 v14, v19, v2, vcc
	v_lshlrev_b32_e32 v2, 1, v7
	v_cmp_gt_i32_e32 vcc, s12, v5
	v_or3_b32 v13, v3, v6, s33
	v_lshlrev_b32_e32 v12, 1, v12
	v_cndmask_b32_e32 v15, v19, v2, vcc
	v_cmp_gt_i32_e32 vcc, s12, v10
	s_and_b32 s1, s1, 0xffff
	s_mov_b32 s3, 0x27000
	s_mov_b32 s2, 0x7ffffffe
	v_cndmask_b32_e32 v20, v19, v12, vcc
	v_lshlrev_b32_e32 v10, 1, v13
	v_cmp_gt_i32_e32 vcc, s12, v11
	buffer_load_dwordx4 v[2:5], v14, s[0:3], 0 offen
	buffer_load_dwordx4 v[6:9], v15, s[0:3], 0 offen
	v_cndmask_b32_e32 v21, v19, v10, vcc
	buffer_load_dwordx4 v[10:13], v20, s[0:3], 0 offen
	buffer_load_dwordx4 v[14:17], v21, s[0:3], 0 offen
	v_cmp_gt_i32_e32 vcc, s12, v1
	v_lshlrev_b32_e32 v20, 4, v0
	v_and_b32_e32 v21, 0x70, v0
	s_waitcnt lgkmcnt(0)
	v_lshl_or_b32 v1, s15, 11, v77
	s_and_b64 vcc, vcc, s[10:11]
	s_and_b32 s5, s5, 0xffff
	v_xad_u32 v20, v20, v21, 0
	s_mov_b32 s6, s2
	s_mov_b32 s7, s3
	v_cndmask_b32_e32 v1, v19, v1, vcc
	s_and_b32 s61, s61, 0xffff
	s_mov_b32 s62, s2
	s_mov_b32 s63, s3
	s_sub_i32 s55, s54, 32
	s_cmp_gt_i32 s55, 0
	s_waitcnt vmcnt(3)
	ds_write_b128 v20, v[2:5]
	s_waitcnt vmcnt(2)
	ds_write_b128 v20, v[6:9] offset:4096
	s_waitcnt vmcnt(1)
	ds_write_b128 v20, v[10:13] offset:8192
	s_waitcnt vmcnt(0)
	ds_write_b128 v20, v[14:17] offset:12288
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_load_dwordx2 v[4:5], v1, s[4:7], 0 offen
	buffer_load_dwordx2 v[6:7], v1, s[60:63], 0 offen
	v_and_b32_e32 v3, 0xc0, v0
	v_and_b32_e32 v2, 32, v0
	v_and_b32_e32 v1, 31, v0
	s_movk_i32 s7, 0x70
	v_and_b32_e32 v8, 0x60, v0
	v_lshrrev_b32_e32 v9, 1, v3
	v_lshlrev_b32_e32 v3, 6, v3
	v_lshrrev_b32_e32 v10, 1, v2
	v_lshrrev_b32_e32 v11, 2, v8
	v_or_b32_e32 v69, v9, v1
	v_lshl_or_b32 v3, v1, 7, v3
	v_bitop3_b32 v9, v18, v10, s7 bitop3:0x6c
	s_movk_i32 s6, 0x60
	v_xor_b32_e32 v10, v18, v11
	v_or_b32_e32 v11, v3, v9
	v_lshrrev_b32_e32 v8, 3, v8
	v_bitop3_b32 v3, v3, s6, v9 bitop3:0x36
	v_add_u32_e32 v9, 0, v11
	v_xor_b32_e32 v8, v18, v8
	v_add_u32_e32 v79, 0, v10
	v_xad_u32 v10, v11, 32, 0
	v_xad_u32 v11, v11, 64, 0
	v_add_u32_e32 v3, 0, v3
	ds_read_b128 v[28:31], v9
	ds_read_b128 v[24:27], v10
	ds_read_b128 v[20:23], v11
	ds_read_b128 v[16:19], v3
	v_add_u32_e32 v80, 0, v8
	v_xor_b32_e32 v8, 4, v8
	v_cmp_eq_u32_e64 s[0:1], 0, v2
	v_add_u32_e32 v81, 0, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b64 v79, v[4:5]
	s_waitcnt vmcnt(0)
	ds_write_b32 v80, v6 offset:2048
	ds_write_b32 v81, v7 offset:2048
	s_cbranch_scc1 .LBB0_4
	v_mov_b32_e32 v3, 0x104
	v_cndmask_b32_e64 v3, v3, 0, s[0:1]
	v_xor_b32_e32 v71, v3, v1
	v_xor_b32_e32 v72, 0x208, v71
	s_mov_b64 s[6:7], 0
	s_branch .LBB0_5
.LBB0_4:
	s_mov_b64 s[6:7], -1
.LBB0_5:
	v_or_b32_e32 v68, s14, v69
	v_lshrrev_b32_e32 v70, 2, v2
	v_lshrrev_b32_e32 v73, 3, v2
	s_andn2_b64 vcc, exec, s[6:7]
	v_lshlrev_b32_e32 v74, 6, v1
	v_lshlrev_b32_e32 v75, 1, v0
	s_cbranch_vccnz .LBB0_8
	v_mov_b32_e32 v3, 0x104
	v_cndmask_b32_e64 v3, v3, 0, s[0:1]
	v_and_b32_e32 v0, 24, v75
	v_bitop3_b32 v2, v75, v70, 24 bitop3:0x6c
	v_xor_b32_e32 v71, v3, v1
	v_bitop3_b32 v0, v0, v74, v70 bitop3:0xde
	v_bitop3_b32 v2, v2, 16, v74 bitop3:0x36
	v_xor_b32_e32 v1, 8, v71
	v_mov_b32_e32 v82, 0
	s_mov_b32 s59, 0
	v_xor_b32_e32 v72, 0x208, v71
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
	v_mov_b32_e32 v91, 0xff800000
	v_bfrev_b32_e32 v83, 1
	s_mov_b32 s6, s2
	s_mov_b32 s7, s3
	v_add_u32_e32 v84, 0, v0
	v_add_u32_e32 v85, 0, v2
	s_mov_b32 s62, s2
	s_mov_b32 s63, s3
	v_add_u32_e32 v86, 0, v71
	v_add_u32_e32 v87, 0, v1
	v_mov_b32_e32 v88, 0xff800000
	s_mov_b32 s58, 0xc2fc0000
	v_mov_b32_e32 v89, 0x42800000
	v_not_b32_e32 v90, 63
	v_mov_b32_e32 v92, 0xff800000
	v_mov_b32_e32 v93, 0xff800000
	v_mov_b32_e32 v94, 0xff800000
	v_mov_b32_e32 v95, 0xff800000
	v_mov_b32_e32 v96, 0xff800000
	v_mov_b32_e32 v97, 0xff800000
	v_mov_b32_e32 v98, 0xff800000
	v_mov_b32_e32 v99, 0xff800000
	v_mov_b32_e32 v100, 0xff800000
	v_mov_b32_e32 v101, 0xff800000
	v_mov_b32_e32 v102, 0xff800000
	v_mov_b32_e32 v103, 0xff800000
	v_mov_b32_e32 v104, 0xff800000
	v_mov_b32_e32 v105, 0xff800000
	v_mov_b32_e32 v78, 0xff800000
	v_mov_b32_e32 v34, 0
	v_mov_b32_e32 v35, v82
	v_mov_b32_e32 v36, 0
	v_mov_b32_e32 v37, v82
	v_mov_b32_e32 v38, 0
	v_mov_b32_e32 v39, v82
	v_mov_b32_e32 v40, 0
	v_mov_b32_e32 v41, v82
	v_mov_b32_e32 v42, 0
	v_mov_b32_e32 v43, v82
	v_mov_b32_e32 v44, 0
	v_mov_b32_e32 v45, v82
	v_mov_b32_e32 v46, 0
	v_mov_b32_e32 v47, v82
	v_mov_b32_e32 v32, 0
	v_mov_b32_e32 v33, v82
.LBB0_7:
	s_add_i32 s42, s59, 32
	s_ashr_i32 s44, s42, 5
	s_ashr_i32 s45, s44, 31
	s_lshl_b64 s[44:45], s[44:45], 2
	s_add_u32 s44, s8, s44
	v_add_u32_e32 v15, s59, v76
	s_addc_u32 s45, s9, s45
	v_cmp_gt_i32_e32 vcc, s12, v15
	global_load_dword v15, v82, s[44:45]
	v_add_u32_e32 v48, s59, v73
	v_add_u32_e32 v49, 1, v48
	v_add_u32_e32 v50, 2, v48
	v_add_u32_e32 v51, 3, v48
	v_add_u32_e32 v52, 8, v48
	v_add_u32_e32 v53, 9, v48
	v_add_u32_e32 v54, 10, v48
	v_add_u32_e32 v55, 11, v48
	v_add_u32_e32 v56, 16, v48
	v_add_u32_e32 v57, 17, v48
	v_add_u32_e32 v58, 18, v48
	v_add_u32_e32 v59, 19, v48
	v_add_u32_e32 v60, 24, v48
	v_add_u32_e32 v61, 25, v48
	v_add_u32_e32 v62, 26, v48
	v_add_u32_e32 v63, 27, v48
	v_cmp_le_i32_e64 s[0:1], v48, v68
	v_cmp_le_i32_e64 s[2:3], v49, v68
	v_cmp_le_i32_e64 s[10:11], v50, v68
	v_cmp_le_i32_e64 s[14:15], v51, v68
	v_cmp_le_i32_e64 s[16:17], v52, v68
	v_cmp_le_i32_e64 s[18:19], v53, v68
	v_cmp_le_i32_e64 s[20:21], v54, v68
	v_cmp_le_i32_e64 s[22:23], v55, v68
	v_cmp_le_i32_e64 s[24:25], v56, v68
	v_cmp_le_i32_e64 s[26:27], v57, v68
	v_cmp_le_i32_e64 s[28:29], v58, v68
	v_cmp_le_i32_e64 s[30:31], v59, v68
	v_cmp_le_i32_e64 s[34:35], v60, v68
	v_cmp_le_i32_e64 s[36:37], v61, v68
	v_cmp_le_i32_e64 s[38:39], v62, v68
	v_cmp_le_i32_e64 s[40:41], v63, v68
	v_mov_b32_e32 v14, v78
	v_max_f32_e32 v67, v14, v14
	v_accvgpr_read_b32 v11, a15
	v_accvgpr_read_b32 v10, a14
	v_accvgpr_read_b32 v9, a11
	v_accvgpr_read_b32 v8, a10
	v_accvgpr_read_b32 v7, a9
	v_accvgpr_read_b32 v6, a8
	v_accvgpr_read_b32 v5, a7
	v_accvgpr_read_b32 v4, a6
	v_accvgpr_read_b32 v3, a5
	v_accvgpr_read_b32 v2, a4
	v_accvgpr_read_b32 v1, a3
	v_accvgpr_read_b32 v0, a2
	v_accvgpr_read_b32 v13, a13
	v_accvgpr_read_b32 v12, a12
	v_accvgpr_read_b32 v115, a29
	v_accvgpr_read_b32 v114, a28
	v_accvgpr_read_b32 v117, a27
	v_accvgpr_read_b32 v116, a26
	v_accvgpr_read_b32 v119, a25
	v_accvgpr_read_b32 v118, a24
	v_accvgpr_read_b32 v121, a23
	v_accvgpr_read_b32 v120, a22
	s_mov_b32 s59, s42
	s_cmp_lt_i32 s42, s55
	s_waitcnt vmcnt(0)
	v_lshl_or_b32 v15, v15, 11, v77
	v_cndmask_b32_e32 v66, v83, v15, vcc
	buffer_load_dwordx2 v[48:49], v66, s[4:7], 0 offen
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read2_b64 v[50:53], v84 offset1:4
	ds_read2_b64 v[54:57], v85 offset1:4
	s_waitcnt lgkmcnt(1)
	v_cvt_scalef32_pk_bf16_fp8 v58, v50, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v59, v50, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v60, v51, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v61, v51, 1.0 op_sel:[1,0,0]
	s_waitcnt lgkmcnt(0)
	v_cvt_scalef32_pk_bf16_fp8 v62, v54, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v63, v54, 1.0 op_sel:[1,0,0]
	v_mfma_f32_32x32x16_bf16 a[32:47], v[58:61], v[28:31], 0
	v_cvt_scalef32_pk_bf16_fp8 v64, v55, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v65, v55, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v50, v52, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v51, v52, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v52, v53, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v53, v53, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v54, v56, 1.0
	v_mfma_f32_32x32x16_bf16 a[32:47], v[62:65], v[24:27], a[32:47]
	v_cvt_scalef32_pk_bf16_fp8 v55, v56, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v56, v57, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v57, v57, 1.0 op_sel:[1,0,0]
	v_mfma_f32_32x32x16_bf16 a[32:47], v[50:53], v[20:23], a[32:47]
	s_nop 0
	v_mfma_f32_32x32x16_bf16 a[32:47], v[54:57], v[16:19], a[32:47]
	s_nop 11
	v_accvgpr_read_b32 v15, a32
	v_accvgpr_read_b32 v50, a33
	v_accvgpr_read_b32 v51, a34
	v_accvgpr_read_b32 v52, a35
	v_accvgpr_read_b32 v53, a36
	v_mul_f32_e32 v15, s13, v15
	v_mul_f32_e32 v50, s13, v50
	v_accvgpr_read_b32 v54, a37
	v_accvgpr_read_b32 v55, a38
	v_mul_f32_e32 v51, s13, v51
	v_mul_f32_e32 v65, s13, v52
	v_mul_f32_e32 v78, s13, v53
	v_cndmask_b32_e64 v52, v88, v15, s[0:1]
	v_cndmask_b32_e64 v53, v88, v50, s[2:3]
	v_accvgpr_read_b32 v56, a39
	v_accvgpr_read_b32 v57, a40
	v_mul_f32_e32 v106, s13, v54
	v_mul_f32_e32 v107, s13, v55
	v_cndmask_b32_e64 v54, v88, v51, s[10:11]
	v_cndmask_b32_e64 v55, v88, v65, s[14:15]
	v_max_f32_e32 v15, v52, v53
	v_accvgpr_read_b32 v58, a41
	v_accvgpr_read_b32 v59, a42
	v_mul_f32_e32 v108, s13, v56
	v_mul_f32_e32 v109, s13, v57
	v_cndmask_b32_e64 v56, v88, v78, s[16:17]
	v_cndmask_b32_e64 v57, v88, v106, s[18:19]
	v_max3_f32 v15, v15, v54, v55
	v_accvgpr_read_b32 v60, a43
	v_mul_f32_e32 v110, s13, v58
	v_mul_f32_e32 v111, s13, v59
	v_cndmask_b32_e64 v58, v88, v107, s[20:21]
	v_cndmask_b32_e64 v59, v88, v108, s[22:23]
	v_max3_f32 v15, v15, v56, v57
	v_accvgpr_read_b32 v61, a44
	v_accvgpr_read_b32 v62, a45
	v_mul_f32_e32 v60, s13, v60
	v_cndmask_b32_e64 v106, v88, v109, s[24:25]
	v_cndmask_b32_e64 v107, v88, v110, s[26:27]
	v_max3_f32 v15, v15, v58, v59
	v_accvgpr_read_b32 v63, a46
	v_accvgpr_read_b32 v64, a47
	v_mul_f32_e32 v61, s13, v61
	v_mul_f32_e32 v62, s13, v62
	v_cndmask_b32_e64 v108, v88, v111, s[28:29]
	v_cndmask_b32_e64 v109, v88, v60, s[30:31]
	v_max3_f32 v15, v15, v106, v107
	v_mul_f32_e32 v63, s13, v63
	v_mul_f32_e32 v64, s13, v64
	v_cndmask_b32_e64 v110, v88, v61, s[34:35]
	v_cndmask_b32_e64 v111, v88, v62, s[36:37]
	v_max3_f32 v15, v15, v108, v109
	v_cndmask_b32_e64 v112, v88, v63, s[38:39]
	v_cndmask_b32_e64 v113, v88, v64, s[40:41]
	v_max3_f32 v15, v15, v110, v111
	v_max3_f32 v15, v15, v112, v113
	v_mov_b32_e32 v50, v15
	s_nop 1
	v_permlane32_swap_b32_e32 v15, v50
	v_max_f32_e32 v50, v50, v50
	v_max_f32_e32 v15, v15, v15
	v_max_f32_e32 v60, v15, v50
	v_max_f32_e32 v78, v67, v60
	v_sub_f32_e32 v14, v14, v78
	v_mul_f32_e32 v15, 0x3fb8aa3b, v14
	v_cmp_gt_f32_e32 vcc, s58, v15
	v_accvgpr_read_b32 v63, a1
	v_accvgpr_read_b32 v62, a0
	v_cndmask_b32_e32 v15, 0, v89, vcc
	v_fmac_f32_e32 v15, 0x3fb8aa3b, v14
	v_exp_f32_e32 v14, v15
	v_cndmask_b32_e32 v50, 0, v90, vcc
	v_accvgpr_read_b32 v65, a31
	v_accvgpr_read_b32 v64, a30
	v_ldexp_f32 v51, v14, v50
	v_mov_b32_e32 v50, v51
	v_pk_mul_f32 v[14:15], v[10:11], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[8:9], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[6:7], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[4:5], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[2:3], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[0:1], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[0:1], v[62:63], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[12:13], v[50:51] op_sel_hi:[1,0]
	v_accvgpr_read_b32 v63, a21
	v_accvgpr_write_b32 a0, v0
	v_accvgpr_read_b32 v62, a20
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
	v_accvgpr_read_b32 v1, a19
	v_accvgpr_read_b32 v0, a18
	v_pk_mul_f32 v[14:15], v[64:65], v[50:51] op_sel_hi:[1,0]
	v_accvgpr_read_b32 v65, a17
	v_accvgpr_read_b32 v64, a16
	v_pk_mul_f32 v[12:13], v[114:115], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[116:117], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[118:119], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[120:121], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[62:63], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[0:1], v[50:51] op_sel_hi:[1,0]
	v_pk_mul_f32 v[0:1], v[64:65], v[50:51] op_sel_hi:[1,0]
	ds_read_u8 v121, v86 offset:2112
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
	ds_read_u8 v0, v86 offset:2176
	ds_read_u8 v1, v86 offset:3072
	ds_read_u8 v2, v86 offset:2240
	ds_read_u8 v3, v86 offset:2048
	ds_read_u8 v4, v86 offset:2272
	ds_read_u8 v5, v86 offset:2208
	ds_read_u8 v6, v86 offset:2144
	ds_read_u8 v7, v86 offset:2080
	ds_read_u8 v8, v86 offset:3136
	ds_read_u8 v9, v86 offset:3200
	ds_read_u8 v10, v86 offset:3264
	ds_read_u8 v11, v86 offset:3296
	ds_read_u8 v12, v86 offset:3232
	ds_read_u8 v13, v86 offset:3168
	ds_read_u8 v14, v87 offset:2624
	ds_read_u8 v15, v87 offset:2752
	s_waitcnt lgkmcnt(7)
	v_lshlrev_b16_e32 v8, 8, v8
	v_or_b32_e32 v1, v1, v8
	ds_read_u8 v8, v87 offset:3776
	s_waitcnt lgkmcnt(6)
	v_lshlrev_b16_e32 v10, 8, v10
	v_or_b32_sdwa v9, v9, v10 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v10, v87 offset:3712
	v_lshlrev_b16_e32 v2, 8, v2
	s_waitcnt lgkmcnt(1)
	v_lshlrev_b16_e32 v8, 8, v8
	v_lshlrev_b16_e32 v4, 8, v4
	v_lshlrev_b16_e32 v121, 8, v121
	v_or_b32_sdwa v0, v0, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v2, v87 offset:2688
	v_lshlrev_b16_e32 v6, 8, v6
	v_or_b32_sdwa v4, v5, v4 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v5, v87 offset:2720
	s_waitcnt lgkmcnt(2)
	v_or_b32_sdwa v8, v10, v8 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v10, v87 offset:2656
	v_or_b32_e32 v3, v3, v121
	ds_read_u8 v121, v87 offset:2560
	v_or_b32_e32 v6, v7, v6
	ds_read_u8 v7, v87 offset:2592
	v_lshlrev_b16_e32 v14, 8, v14
	v_lshlrev_b16_e32 v15, 8, v15
	s_waitcnt lgkmcnt(2)
	v_lshlrev_b16_e32 v10, 8, v10
	v_or_b32_sdwa v2, v2, v15 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v15, v87 offset:3648
	s_waitcnt lgkmcnt(1)
	v_or_b32_e32 v7, v7, v10
	ds_read_u8 v10, v86 offset:3104
	v_or_b32_e32 v14, v121, v14
	ds_read_u8 v121, v87 offset:3584
	s_waitcnt lgkmcnt(2)
	v_lshlrev_b16_e32 v15, 8, v15
	v_lshlrev_b16_e32 v13, 8, v13
	v_lshlrev_b16_e32 v11, 8, v11
	s_waitcnt lgkmcnt(1)
	v_or_b32_e32 v10, v10, v13
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v15, v121, v15
	ds_read_u8 v121, v87 offset:2784
	ds_read_u8 v13, v87 offset:3616
	v_or_b32_sdwa v11, v12, v11 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v12, v87 offset:3808
	v_max_f32_e32 v115, v94, v94
	s_waitcnt lgkmcnt(2)
	v_lshlrev_b16_e32 v121, 8, v121
	v_or_b32_sdwa v5, v5, v121 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v121, v87 offset:3680
	s_waitcnt lgkmcnt(1)
	v_lshlrev_b16_e32 v12, 8, v12
	v_max_f32_e32 v61, v91, v91
	v_max_f32_e32 v114, v93, v93
	v_or_b32_sdwa v2, v14, v2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_lshlrev_b16_e32 v121, 8, v121
	v_or_b32_e32 v13, v13, v121
	ds_read_u8 v121, v87 offset:3744
	v_max_f32_e32 v125, v115, v60
	v_sub_f32_e32 v14, v56, v78
	v_max_f32_e32 v50, v102, v102
	v_or_b32_sdwa v0, v3, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_or_b32_sdwa v12, v121, v12 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_or_b32_sdwa v1, v1, v9 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v3, v15, v8 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v9, v10, v11 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v11, v13, v12 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_max_f32_e32 v122, v61, v60
	v_max_f32_e32 v124, v114, v60
	v_sub_f32_e32 v10, v53, v78
	v_sub_f32_e32 v13, v55, v78
	v_sub_f32_e32 v15, v57, v78
	v_sub_f32_e32 v55, v94, v125
	v_mul_f32_e32 v94, 0x3fb8aa3b, v14
	v_max_f32_e32 v118, v97, v97
	v_max_f32_e32 v64, v103, v103
	v_max_f32_e32 v133, v50, v60
	v_sub_f32_e32 v8, v52, v78
	v_sub_f32_e32 v12, v54, v78
	v_sub_f32_e32 v50, v58, v78
	v_sub_f32_e32 v52, v91, v122
	v_sub_f32_e32 v54, v93, v124
	v_mul_f32_e32 v93, 0x3fb8aa3b, v10
	v_cmp_gt_f32_e64 s[10:11], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v15
	v_max_f32_e32 v67, v92, v92
	v_max_f32_e32 v119, v100, v100
	v_max_f32_e32 v128, v118, v60
	v_max_f32_e32 v134, v64, v60
	v_sub_f32_e32 v64, v59, v78
	v_cmp_gt_f32_e64 s[2:3], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v50
	v_cmp_gt_f32_e64 s[18:19], s58, v93
	v_mul_f32_e32 v93, 0x3fb8aa3b, v52
	v_max_f32_e32 v116, v95, v95
	v_max_f32_e32 v123, v67, v60
	v_max_f32_e32 v131, v119, v60
	v_sub_f32_e32 v58, v97, v128
	v_cmp_gt_f32_e64 s[0:1], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v64
	v_cmp_gt_f32_e64 s[28:29], s58, v93
	v_mul_f32_e32 v93, 0x3fb8aa3b, v55
	v_max_f32_e32 v62, v98, v98
	v_max_f32_e32 v65, v104, v104
	v_max_f32_e32 v126, v116, v60
	v_sub_f32_e32 v53, v92, v123
	v_sub_f32_e32 v61, v100, v131
	v_cmp_gt_f32_e32 vcc, s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v12
	v_cmp_gt_f32_e64 s[36:37], s58, v93
	v_mul_f32_e32 v93, 0x3fb8aa3b, v58
	v_max_f32_e32 v120, v101, v101
	v_max_f32_e32 v129, v62, v60
	v_max_f32_e32 v135, v65, v60
	v_sub_f32_e32 v56, v95, v126
	v_sub_f32_e32 v65, v103, v134
	v_cmp_gt_f32_e64 s[14:15], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v53
	v_cmp_gt_f32_e64 s[42:43], s58, v93
	v_mul_f32_e32 v93, 0x3fb8aa3b, v61
	v_max_f32_e32 v132, v120, v60
	v_sub_f32_e32 v59, v98, v129
	v_cmp_gt_f32_e64 s[30:31], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v56
	v_cmp_gt_f32_e64 s[48:49], s58, v93
	v_mul_f32_e32 v93, 0x3fb8aa3b, v65
	v_sub_f32_e32 v62, v101, v132
	v_cmp_gt_f32_e64 s[38:39], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v59
	v_cmp_gt_f32_e64 s[24:25], s58, v93
	v_cndmask_b32_e64 v93, 0, v89, s[28:29]
	v_sub_f32_e32 v67, v104, v135
	v_cmp_gt_f32_e64 s[44:45], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v62
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v52
	v_mul_f32_e32 v92, 0x3fb8aa3b, v8
	v_cmp_gt_f32_e64 s[50:51], s58, v94
	v_mul_f32_e32 v94, 0x3fb8aa3b, v67
	v_exp_f32_e32 v93, v93
	v_cmp_gt_f32_e64 s[16:17], s58, v92
	v_mul_f32_e32 v92, 0x3fb8aa3b, v13
	v_cmp_gt_f32_e64 s[22:23], s58, v94
	v_cndmask_b32_e64 v94, 0, v89, s[30:31]
	v_cmp_gt_f32_e64 s[26:27], s58, v92
	v_mul_f32_e32 v92, 0x3fb8aa3b, v54
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v53
	v_cmp_gt_f32_e64 s[34:35], s58, v92
	v_cndmask_b32_e64 v52, 0, v90, s[28:29]
	v_exp_f32_e32 v94, v94
	v_ldexp_f32 v52, v93, v52
	v_cndmask_b32_e64 v93, 0, v89, s[34:35]
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v54
	v_cndmask_b32_e64 v53, 0, v90, s[30:31]
	v_exp_f32_e32 v93, v93
	v_ldexp_f32 v53, v94, v53
	v_cndmask_b32_e64 v94, 0, v89, s[36:37]
	v_max_f32_e32 v117, v96, v96
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v55
	v_max_f32_e32 v127, v117, v60
	v_cndmask_b32_e64 v54, 0, v90, s[34:35]
	v_exp_f32_e32 v94, v94
	v_sub_f32_e32 v57, v96, v127
	v_ldexp_f32 v54, v93, v54
	v_cndmask_b32_e64 v93, 0, v89, s[38:39]
	v_mul_f32_e32 v92, 0x3fb8aa3b, v57
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v56
	v_cmp_gt_f32_e64 s[40:41], s58, v92
	v_cndmask_b32_e64 v55, 0, v90, s[36:37]
	v_exp_f32_e32 v93, v93
	v_ldexp_f32 v55, v94, v55
	v_cndmask_b32_e64 v94, 0, v89, s[40:41]
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v57
	v_cndmask_b32_e64 v56, 0, v90, s[38:39]
	v_exp_f32_e32 v94, v94
	v_ldexp_f32 v56, v93, v56
	v_cndmask_b32_e64 v93, 0, v89, s[42:43]
	v_max_f32_e32 v63, v99, v99
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v58
	v_max_f32_e32 v121, v105, v105
	v_max_f32_e32 v130, v63, v60
	v_cndmask_b32_e64 v57, 0, v90, s[40:41]
	v_exp_f32_e32 v93, v93
	v_max_f32_e32 v136, v121, v60
	v_sub_f32_e32 v60, v99, v130
	v_ldexp_f32 v57, v94, v57
	v_cndmask_b32_e64 v94, 0, v89, s[44:45]
	v_mul_f32_e32 v92, 0x3fb8aa3b, v60
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v59
	v_cmp_gt_f32_e64 s[46:47], s58, v92
	v_cndmask_b32_e64 v58, 0, v90, s[42:43]
	v_exp_f32_e32 v94, v94
	v_ldexp_f32 v58, v93, v58
	v_cndmask_b32_e64 v93, 0, v89, s[46:47]
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v60
	v_cndmask_b32_e64 v59, 0, v90, s[44:45]
	v_exp_f32_e32 v93, v93
	v_ldexp_f32 v59, v94, v59
	v_cndmask_b32_e64 v94, 0, v89, s[48:49]
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v61
	v_cndmask_b32_e64 v60, 0, v90, s[46:47]
	v_exp_f32_e32 v94, v94
	v_sub_f32_e32 v63, v102, v133
	v_ldexp_f32 v60, v93, v60
	v_cndmask_b32_e64 v93, 0, v89, s[50:51]
	v_mul_f32_e32 v92, 0x3fb8aa3b, v63
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v62
	v_cmp_gt_f32_e64 s[52:53], s58, v92
	v_cndmask_b32_e64 v61, 0, v90, s[48:49]
	v_exp_f32_e32 v93, v93
	v_ldexp_f32 v61, v94, v61
	v_cndmask_b32_e64 v94, 0, v89, s[52:53]
	v_sub_f32_e32 v91, v105, v136
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v63
	v_mul_f32_e32 v92, 0x3fb8aa3b, v91
	v_cndmask_b32_e64 v62, 0, v90, s[50:51]
	v_exp_f32_e32 v94, v94
	v_cmp_gt_f32_e64 s[20:21], s58, v92
	v_cndmask_b32_e64 v92, 0, v89, s[16:17]
	v_ldexp_f32 v62, v93, v62
	v_cndmask_b32_e64 v93, 0, v89, s[18:19]
	v_fmac_f32_e32 v92, 0x3fb8aa3b, v8
	v_cndmask_b32_e64 v8, 0, v89, s[26:27]
	v_fmac_f32_e32 v93, 0x3fb8aa3b, v10
	v_cndmask_b32_e64 v10, 0, v89, s[10:11]
	v_cndmask_b32_e64 v63, 0, v90, s[52:53]
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v13
	v_fmac_f32_e32 v10, 0x3fb8aa3b, v14
	v_cndmask_b32_e32 v14, 0, v89, vcc
	v_exp_f32_e32 v92, v92
	v_ldexp_f32 v63, v94, v63
	v_cndmask_b32_e64 v94, 0, v89, s[14:15]
	v_fmac_f32_e32 v14, 0x3fb8aa3b, v64
	v_cndmask_b32_e64 v64, 0, v89, s[24:25]
	v_exp_f32_e32 v8, v8
	v_fmac_f32_e32 v94, 0x3fb8aa3b, v12
	v_cndmask_b32_e64 v12, 0, v89, s[2:3]
	v_fmac_f32_e32 v64, 0x3fb8aa3b, v65
	v_cndmask_b32_e64 v65, 0, v89, s[22:23]
	v_fmac_f32_e32 v12, 0x3fb8aa3b, v15
	v_cndmask_b32_e64 v15, 0, v90, s[16:17]
	v_fmac_f32_e32 v65, 0x3fb8aa3b, v67
	v_cndmask_b32_e64 v67, 0, v89, s[20:21]
	v_fmac_f32_e32 v67, 0x3fb8aa3b, v91
	v_ldexp_f32 v120, v92, v15
	v_cndmask_b32_e64 v15, 0, v90, s[26:27]
	v_ldexp_f32 v115, v8, v15
	v_exp_f32_e32 v15, v67
	buffer_load_dwordx2 v[66:67], v66, s[60:63], 0 offen
	v_exp_f32_e32 v92, v93
	v_cndmask_b32_e64 v13, 0, v89, s[0:1]
	v_fmac_f32_e32 v13, 0x3fb8aa3b, v50
	v_cndmask_b32_e64 v50, 0, v90, s[18:19]
	v_ldexp_f32 v121, v92, v50
	v_exp_f32_e32 v92, v94
	v_exp_f32_e32 v12, v12
	v_exp_f32_e32 v10, v10
	v_exp_f32_e32 v13, v13
	v_cndmask_b32_e64 v91, 0, v90, s[14:15]
	v_ldexp_f32 v114, v92, v91
	v_cndmask_b32_e64 v91, 0, v90, s[2:3]
	v_sub_f32_e32 v113, v113, v78
	v_cndmask_b32_e64 v50, 0, v90, s[10:11]
	v_cndmask_b32_e64 v8, 0, v90, s[0:1]
	v_ldexp_f32 v117, v12, v91
	v_sub_f32_e32 v106, v106, v78
	v_mov_b32_e32 v91, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v113
	v_ldexp_f32 v116, v10, v50
	v_cndmask_b32_e32 v10, 0, v90, vcc
	v_ldexp_f32 v118, v13, v8
	v_exp_f32_e32 v13, v14
	v_sub_f32_e32 v107, v107, v78
	v_cmp_gt_f32_e32 vcc, s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v106
	v_sub_f32_e32 v108, v108, v78
	v_cmp_gt_f32_e64 s[18:19], s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v107
	v_sub_f32_e32 v109, v109, v78
	v_cmp_gt_f32_e64 s[16:17], s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v108
	v_sub_f32_e32 v110, v110, v78
	v_cmp_gt_f32_e64 s[14:15], s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v109
	v_ldexp_f32 v119, v13, v10
	v_cndmask_b32_e64 v10, 0, v90, s[20:21]
	v_sub_f32_e32 v111, v111, v78
	v_cmp_gt_f32_e64 s[20:21], s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v110
	v_sub_f32_e32 v112, v112, v78
	v_cmp_gt_f32_e64 s[10:11], s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v111
	v_cmp_gt_f32_e64 s[2:3], s58, v122
	v_mul_f32_e32 v122, 0x3fb8aa3b, v112
	v_cmp_gt_f32_e64 s[0:1], s58, v122
	v_cndmask_b32_e64 v122, 0, v89, s[18:19]
	v_fmac_f32_e32 v122, 0x3fb8aa3b, v106
	v_cndmask_b32_e64 v106, 0, v89, s[16:17]
	v_fmac_f32_e32 v106, 0x3fb8aa3b, v107
	v_cndmask_b32_e64 v107, 0, v89, s[14:15]
	v_fmac_f32_e32 v107, 0x3fb8aa3b, v108
	v_cndmask_b32_e64 v108, 0, v89, s[20:21]
	v_fmac_f32_e32 v108, 0x3fb8aa3b, v109
	v_cndmask_b32_e64 v109, 0, v89, s[10:11]
	v_cvt_scalef32_pk_bf16_fp8 v138, v0, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v139, v0, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v140, v2, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v141, v2, 1.0 op_sel:[1,0,0]
	v_exp_f32_e32 v13, v64
	v_exp_f32_e32 v14, v65
	v_fmac_f32_e32 v109, 0x3fb8aa3b, v110
	v_cndmask_b32_e64 v110, 0, v89, s[2:3]
	v_exp_f32_e32 v122, v122
	v_fmac_f32_e32 v110, 0x3fb8aa3b, v111
	v_cndmask_b32_e64 v111, 0, v89, s[0:1]
	v_exp_f32_e32 v106, v106
	v_fmac_f32_e32 v111, 0x3fb8aa3b, v112
	v_cndmask_b32_e32 v112, 0, v89, vcc
	v_exp_f32_e32 v107, v107
	v_or_b32_sdwa v6, v6, v4 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v7, v7, v5 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cndmask_b32_e64 v12, 0, v90, s[24:25]
	v_cndmask_b32_e64 v8, 0, v90, s[22:23]
	v_fmac_f32_e32 v112, 0x3fb8aa3b, v113
	v_cndmask_b32_e64 v113, 0, v90, s[18:19]
	v_exp_f32_e32 v108, v108
	v_cvt_scalef32_pk_bf16_fp8 v4, v6, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v5, v6, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v6, v7, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v7, v7, 1.0 op_sel:[1,0,0]
	v_ldexp_f32 v64, v13, v12
	v_ldexp_f32 v65, v14, v8
	v_ldexp_f32 v50, v15, v10
	v_cvt_pk_bf16_f32 v12, v120, v121
	v_cvt_pk_bf16_f32 v13, v114, v115
	v_cvt_pk_bf16_f32 v14, v116, v117
	v_cvt_pk_bf16_f32 v15, v118, v119
	v_ldexp_f32 v113, v122, v113
	v_cndmask_b32_e64 v122, 0, v90, s[16:17]
	v_exp_f32_e32 v109, v109
	v_mfma_f32_32x32x16_bf16 a[0:15], v[138:141], v[12:15], a[0:15]
	v_ldexp_f32 v106, v106, v122
	v_cndmask_b32_e64 v122, 0, v90, s[14:15]
	v_exp_f32_e32 v110, v110
	v_ldexp_f32 v107, v107, v122
	v_cndmask_b32_e64 v122, 0, v90, s[20:21]
	v_exp_f32_e32 v111, v111
	v_ldexp_f32 v108, v108, v122
	v_cndmask_b32_e64 v122, 0, v90, s[10:11]
	v_exp_f32_e32 v112, v112
	v_cvt_scalef32_pk_bf16_fp8 v0, v1, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v1, v1, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v2, v3, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v3, v3, 1.0 op_sel:[1,0,0]
	v_ldexp_f32 v109, v109, v122
	v_cndmask_b32_e64 v122, 0, v90, s[2:3]
	v_add_f32_e32 v120, v120, v121
	v_ldexp_f32 v110, v110, v122
	v_cndmask_b32_e64 v122, 0, v90, s[0:1]
	v_mfma_f32_32x32x16_bf16 a[16:31], v[4:7], v[12:15], a[16:31]
	v_add_f32_e32 v12, v114, v120
	v_ldexp_f32 v111, v111, v122
	v_cndmask_b32_e32 v122, 0, v90, vcc
	v_add_f32_e32 v12, v115, v12
	v_ldexp_f32 v112, v112, v122
	v_add_f32_e32 v12, v116, v12
	v_cvt_pk_bf16_f32 v4, v113, v106
	v_cvt_pk_bf16_f32 v5, v107, v108
	v_cvt_pk_bf16_f32 v6, v109, v110
	v_cvt_pk_bf16_f32 v7, v111, v112
	v_add_f32_e32 v12, v117, v12
	v_cvt_scalef32_pk_bf16_fp8 v8, v9, 1.0
	v_mfma_f32_32x32x16_bf16 a[0:15], v[0:3], v[4:7], a[0:15]
	v_add_f32_e32 v0, v118, v12
	v_cvt_scalef32_pk_bf16_fp8 v9, v9, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v10, v11, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v11, v11, 1.0 op_sel:[1,0,0]
	v_add_f32_e32 v0, v119, v0
	v_add_f32_e32 v0, v113, v0
	v_add_f32_e32 v0, v106, v0
	v_add_f32_e32 v0, v107, v0
	v_add_f32_e32 v0, v108, v0
	v_add_f32_e32 v0, v109, v0
	v_mfma_f32_32x32x16_bf16 a[16:31], v[8:11], v[4:7], a[16:31]
	v_add_f32_e32 v0, v110, v0
	v_add_f32_e32 v0, v111, v0
	v_add_f32_e32 v0, v112, v0
	v_mov_b32_e32 v1, v0
	s_nop 1
	v_permlane32_swap_b32_e32 v0, v1
	v_add_f32_e32 v0, v0, v1
	v_mov_b32_e32 v92, v123
	v_mov_b32_e32 v93, v124
	v_mov_b32_e32 v94, v125
	v_mov_b32_e32 v95, v126
	v_mov_b32_e32 v96, v127
	v_mov_b32_e32 v97, v128
	v_mov_b32_e32 v98, v129
	v_mov_b32_e32 v99, v130
	v_mov_b32_e32 v100, v131
	v_mov_b32_e32 v101, v132
	v_mov_b32_e32 v102, v133
	v_mov_b32_e32 v103, v134
	v_mov_b32_e32 v104, v135
	v_mov_b32_e32 v105, v136
	v_pk_fma_f32 v[34:35], v[34:35], v[52:53], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[36:37], v[36:37], v[54:55], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[38:39], v[38:39], v[56:57], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[40:41], v[40:41], v[58:59], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[42:43], v[42:43], v[60:61], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[44:45], v[44:45], v[62:63], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[46:47], v[46:47], v[64:65], v[0:1] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[32:33], v[32:33], v[50:51], v[0:1] op_sel_hi:[1,1,0]
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b64 v79, v[48:49]
	s_waitcnt vmcnt(0)
	ds_write_b32 v80, v66 offset:2048
	ds_write_b32 v81, v67 offset:2048
	s_cbranch_scc1 .LBB0_7
	s_branch .LBB0_9
.LBB0_8:
	v_mov_b32_e32 v78, 0xff800000
	v_mov_b32_e32 v33, 0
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
.LBB0_9:
	s_add_i32 s2, s54, 31
	s_cmp_gt_i32 s2, 31
	v_accvgpr_read_b32 v34, a16
	v_accvgpr_read_b32 v35, a17
	v_accvgpr_read_b32 v36, a18
	v_accvgpr_read_b32 v37, a19
	v_accvgpr_read_b32 v38, a20
	v_accvgpr_read_b32 v39, a21
	v_accvgpr_read_b32 v40, a22
	v_accvgpr_read_b32 v41, a23
	v_accvgpr_read_b32 v42, a24
	v_accvgpr_read_b32 v43, a25
	v_accvgpr_read_b32 v44, a26
	v_accvgpr_read_b32 v45, a27
	v_accvgpr_read_b32 v46, a28
	v_accvgpr_read_b32 v47, a29
	v_accvgpr_read_b32 v48, a30
	v_accvgpr_read_b32 v49, a31
	v_accvgpr_read_b32 v0, a0
	v_accvgpr_read_b32 v1, a1
	v_accvgpr_read_b32 v2, a2
	v_accvgpr_read_b32 v3, a3
	v_accvgpr_read_b32 v4, a4
	v_accvgpr_read_b32 v5, a5
	v_accvgpr_read_b32 v6, a6
	v_accvgpr_read_b32 v7, a7
	v_accvgpr_read_b32 v8, a8
	v_accvgpr_read_b32 v9, a9
	v_accvgpr_read_b32 v10, a10
	v_accvgpr_read_b32 v11, a11
	v_accvgpr_read_b32 v12, a12
	v_accvgpr_read_b32 v13, a13
	v_accvgpr_read_b32 v14, a14
	v_accvgpr_read_b32 v15, a15
	s_cselect_b64 s[0:1], -1, 0
	s_cmp_lt_i32 s2, 32
	v_accvgpr_write_b32 a47, 0
	v_accvgpr_write_b32 a46, 0
	v_accvgpr_write_b32 a45, 0
	v_accvgpr_write_b32 a44, 0
	v_accvgpr_write_b32 a43, 0
	v_accvgpr_write_b32 a42, 0
	v_accvgpr_write_b32 a41, 0
	v_accvgpr_write_b32 a40, 0
	v_accvgpr_write_b32 a39, 0
	v_accvgpr_write_b32 a38, 0
	v_accvgpr_write_b32 a37, 0
	v_accvgpr_write_b32 a36, 0
	v_accvgpr_write_b32 a35, 0
	v_accvgpr_write_b32 a34, 0
	v_accvgpr_write_b32 a33, 0
	v_accvgpr_write_b32 a32, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_cbranch_scc1 .LBB0_11
	v_and_b32_e32 v32, 24, v75
	v_bitop3_b32 v32, v32, v74, v70 bitop3:0xde
	v_add_u32_e32 v50, 0, v32
	ds_read2_b64 v[50:53], v50 offset1:4
	v_xad_u32 v32, v32, 16, 0
	ds_read2_b64 v[54:57], v32 offset1:4
	s_waitcnt lgkmcnt(1)
	v_cvt_scalef32_pk_bf16_fp8 v61, v51, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v60, v51, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v59, v50, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v58, v50, 1.0
	s_waitcnt lgkmcnt(0)
	v_cvt_scalef32_pk_bf16_fp8 v63, v55, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v62, v55, 1.0
	v_mfma_f32_32x32x16_bf16 a[32:47], v[58:61], v[28:31], 0
	v_cvt_scalef32_pk_bf16_fp8 v61, v54, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v60, v54, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v29, v53, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v28, v53, 1.0
	v_mfma_f32_32x32x16_bf16 a[32:47], v[60:63], v[24:27], a[32:47]
	v_cvt_scalef32_pk_bf16_fp8 v27, v52, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v26, v52, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v25, v57, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v24, v57, 1.0
	v_mfma_f32_32x32x16_bf16 a[32:47], v[26:29], v[20:23], a[32:47]
	v_cvt_scalef32_pk_bf16_fp8 v23, v56, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v22, v56, 1.0
	s_nop 1
	v_mfma_f32_32x32x16_bf16 a[32:47], v[22:25], v[16:19], a[32:47]
.LBB0_11:
	s_ashr_i32 s3, s2, 31
	s_lshr_b32 s3, s3, 27
	s_add_i32 s2, s2, s3
	s_ashr_i32 s2, s2, 5
	s_max_i32 s2, s2, 1
	s_lshl_b32 s2, s2, 5
	s_sub_i32 s2, s2, 32
	s_nop 4
	v_accvgpr_read_b32 v31, a32
	v_or_b32_e32 v32, s2, v73
	v_accvgpr_read_b32 v30, a33
	v_mul_f32_e32 v31, s13, v31
	v_or_b32_e32 v50, 1, v32
	v_mov_b32_e32 v65, 0xff800000
	v_cmp_le_i32_e32 vcc, v32, v68
	v_accvgpr_read_b32 v29, a34
	v_mul_f32_e32 v30, s13, v30
	v_or_b32_e32 v51, 2, v32
	v_cndmask_b32_e32 v31, v65, v31, vcc
	v_cmp_le_i32_e32 vcc, v50, v68
	v_accvgpr_read_b32 v28, a35
	v_mul_f32_e32 v29, s13, v29
	v_or_b32_e32 v52, 3, v32
	v_cndmask_b32_e32 v30, v65, v30, vcc
	v_cmp_le_i32_e32 vcc, v51, v68
	v_accvgpr_read_b32 v27, a36
	v_mul_f32_e32 v28, s13, v28
	v_or_b32_e32 v53, 8, v32
	v_cndmask_b32_e32 v29, v65, v29, vcc
	v_cmp_le_i32_e32 vcc, v52, v68
	v_accvgpr_read_b32 v26, a37
	v_mul_f32_e32 v27, s13, v27
	v_or_b32_e32 v54, 9, v32
	v_cndmask_b32_e32 v28, v65, v28, vcc
	v_cmp_le_i32_e32 vcc, v53, v68
	v_accvgpr_read_b32 v25, a38
	v_mul_f32_e32 v26, s13, v26
	v_or_b32_e32 v55, 10, v32
	v_cndmask_b32_e32 v27, v65, v27, vcc
	v_cmp_le_i32_e32 vcc, v54, v68
	v_accvgpr_read_b32 v24, a39
	v_mul_f32_e32 v25, s13, v25
	v_or_b32_e32 v56, 11, v32
	v_cndmask_b32_e32 v26, v65, v26, vcc
	v_cmp_le_i32_e32 vcc, v55, v68
	v_accvgpr_read_b32 v23, a40
	v_mul_f32_e32 v24, s13, v24
	v_or_b32_e32 v57, 16, v32
	v_cndmask_b32_e32 v25, v65, v25, vcc
	v_cmp_le_i32_e32 vcc, v56, v68
	v_accvgpr_read_b32 v22, a41
	v_mul_f32_e32 v23, s13, v23
	v_or_b32_e32 v58, 17, v32
	v_cndmask_b32_e32 v24, v65, v24, vcc
	v_cmp_le_i32_e32 vcc, v57, v68
	v_accvgpr_read_b32 v21, a42
	v_mul_f32_e32 v22, s13, v22
	v_or_b32_e32 v59, 18, v32
	v_cndmask_b32_e32 v23, v65, v23, vcc
	v_cmp_le_i32_e32 vcc, v58, v68
	v_accvgpr_read_b32 v20, a43
	v_mul_f32_e32 v21, s13, v21
	v_or_b32_e32 v60, 19, v32
	v_or_b32_e32 v61, 24, v32
	v_or_b32_e32 v62, 25, v32
	v_or_b32_e32 v63, 26, v32
	v_or_b32_e32 v64, 27, v32
	v_cndmask_b32_e32 v22, v65, v22, vcc
	v_cmp_le_i32_e32 vcc, v59, v68
	v_max_f32_e32 v32, v31, v30
	v_accvgpr_read_b32 v19, a44
	v_mul_f32_e32 v20, s13, v20
	v_cndmask_b32_e32 v21, v65, v21, vcc
	v_cmp_le_i32_e32 vcc, v60, v68
	v_max3_f32 v32, v32, v29, v28
	v_accvgpr_read_b32 v18, a45
	v_mul_f32_e32 v19, s13, v19
	v_cndmask_b32_e32 v20, v65, v20, vcc
	v_cmp_le_i32_e32 vcc, v61, v68
	v_max3_f32 v32, v32, v27, v26
	v_accvgpr_read_b32 v17, a46
	v_mul_f32_e32 v18, s13, v18
	v_cndmask_b32_e32 v19, v65, v19, vcc
	v_cmp_le_i32_e32 vcc, v62, v68
	v_max3_f32 v32, v32, v25, v24
	v_accvgpr_read_b32 v16, a47
	v_mul_f32_e32 v17, s13, v17
	v_cndmask_b32_e32 v18, v65, v18, vcc
	v_cmp_le_i32_e32 vcc, v63, v68
	v_max3_f32 v32, v32, v23, v22
	v_mul_f32_e32 v16, s13, v16
	v_cndmask_b32_e32 v17, v65, v17, vcc
	v_cmp_le_i32_e32 vcc, v64, v68
	v_max3_f32 v32, v32, v21, v20
	v_max3_f32 v32, v32, v19, v18
	v_cndmask_b32_e32 v16, v65, v16, vcc
	v_max3_f32 v32, v32, v17, v16
	v_mov_b32_e32 v50, v32
	s_nop 1
	v_permlane32_swap_b32_e32 v32, v50
	v_max3_f32 v50, v78, v32, v50
	v_sub_f32_e32 v31, v31, v50
	v_sub_f32_e32 v54, v19, v50
	v_mul_f32_e32 v19, 0x3fb8aa3b, v31
	s_mov_b32 s4, 0xc2fc0000
	v_mov_b32_e32 v55, 0x42800000
	v_cmp_gt_f32_e32 vcc, s4, v19
	v_not_b32_e32 v56, 63
	v_sub_f32_e32 v30, v30, v50
	v_cndmask_b32_e32 v19, 0, v55, vcc
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v31
	v_exp_f32_e32 v19, v19
	v_sub_f32_e32 v53, v20, v50
	v_cndmask_b32_e32 v20, 0, v56, vcc
	v_sub_f32_e32 v29, v29, v50
	v_ldexp_f32 v20, v19, v20
	v_mul_f32_e32 v19, 0x3fb8aa3b, v30
	v_sub_f32_e32 v52, v22, v50
	v_cmp_gt_f32_e32 vcc, s4, v19
	v_mul_f32_e32 v22, 0x3fb8aa3b, v29
	v_cmp_gt_f32_e64 s[2:3], s4, v22
	v_cndmask_b32_e32 v19, 0, v55, vcc
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v30
	v_cndmask_b32_e64 v22, 0, v55, s[2:3]
	v_exp_f32_e32 v19, v19
	v_fmac_f32_e32 v22, 0x3fb8aa3b, v29
	v_sub_f32_e32 v51, v24, v50
	v_exp_f32_e32 v24, v22
	v_cndmask_b32_e32 v22, 0, v56, vcc
	v_sub_f32_e32 v28, v28, v50
	v_ldexp_f32 v22, v19, v22
	v_cndmask_b32_e64 v19, 0, v56, s[2:3]
	v_sub_f32_e32 v27, v27, v50
	v_ldexp_f32 v24, v24, v19
	v_mul_f32_e32 v19, 0x3fb8aa3b, v28
	v_sub_f32_e32 v32, v26, v50
	v_cmp_gt_f32_e32 vcc, s4, v19
	v_mul_f32_e32 v26, 0x3fb8aa3b, v27
	v_cmp_gt_f32_e64 s[2:3], s4, v26
	v_cndmask_b32_e32 v19, 0, v55, vcc
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v28
	v_cndmask_b32_e64 v26, 0, v55, s[2:3]
	v_exp_f32_e32 v19, v19
	v_fmac_f32_e32 v26, 0x3fb8aa3b, v27
	v_exp_f32_e32 v27, v26
	v_cndmask_b32_e32 v26, 0, v56, vcc
	v_ldexp_f32 v26, v19, v26
	v_cndmask_b32_e64 v19, 0, v56, s[2:3]
	v_sub_f32_e32 v25, v25, v50
	v_ldexp_f32 v28, v27, v19
	v_mul_f32_e32 v19, 0x3fb8aa3b, v32
	v_cmp_gt_f32_e32 vcc, s4, v19
	v_mul_f32_e32 v27, 0x3fb8aa3b, v25
	v_cmp_gt_f32_e64 s[2:3], s4, v27
	v_cndmask_b32_e32 v19, 0, v55, vcc
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v32
	v_cndmask_b32_e64 v27, 0, v55, s[2:3]
	v_exp_f32_e32 v19, v19
	v_fmac_f32_e32 v27, 0x3fb8aa3b, v25
	v_exp_f32_e32 v25, v27
	v_cndmask_b32_e32 v27, 0, v56, vcc
	v_ldexp_f32 v30, v19, v27
	v_cndmask_b32_e64 v19, 0, v56, s[2:3]
	v_sub_f32_e32 v23, v23, v50
	v_ldexp_f32 v32, v25, v19
	v_mul_f32_e32 v19, 0x3fb8aa3b, v51
	v_cmp_gt_f32_e32 vcc, s4, v19
	v_mul_f32_e32 v25, 0x3fb8aa3b, v23
	v_cmp_gt_f32_e64 s[2:3], s4, v25
	v_cndmask_b32_e32 v19, 0, v55, vcc
	v_fmac_f32_e32 v19, 0x3fb8aa3b, v51
	v_cndmask_b32_e64 v25, 0, v55, s[2:3]
	v_exp_f32_e32 v19, v19
	v_fmac_f32_e32 v25, 0x3fb8aa3b, v23
	v_exp_f32_e32 v23, v25
	v_cndmask_b32_e32 v25, 0, v56, vcc
	v_ldexp_f32 v51, v19, v25
	v_cndmask_b32_e64 v19, 0, v56, s[2:3]
	v_sub_f32_e32 v21, v21, v50
	v_ldexp_f32 v19, v23, v19
	v_mul_f32_e32 v23, 0x3fb8aa3b, v52
	v_cmp_gt_f32_e32 vcc, s4, v23
	v_mul_f32_e32 v25, 0x3fb8aa3b, v21
	v_cmp_gt_f32_e64 s[2:3], s4, v25
	v_cndmask_b32_e32 v23, 0, v55, vcc
	v_fmac_f32_e32 v23, 0x3fb8aa3b, v52
	v_cndmask_b32_e64 v25, 0, v55, s[2:3]
	v_exp_f32_e32 v23, v23
	v_fmac_f32_e32 v25, 0x3fb8aa3b, v21
	v_exp_f32_e32 v25, v25
	v_cndmask_b32_e32 v21, 0, v56, vcc
	v_ldexp_f32 v21, v23, v21
	v_cndmask_b32_e64 v23, 0, v56, s[2:3]
	v_ldexp_f32 v23, v25, v23
	v_mul_f32_e32 v25, 0x3fb8aa3b, v53
	v_cmp_gt_f32_e32 vcc, s4, v25
	v_mul_f32_e32 v27, 0x3fb8aa3b, v54
	v_cmp_gt_f32_e64 s[2:3], s4, v27
	v_cndmask_b32_e32 v25, 0, v55, vcc
	v_fmac_f32_e32 v25, 0x3fb8aa3b, v53
	v_cndmask_b32_e64 v27, 0, v55, s[2:3]
	v_exp_f32_e32 v25, v25
	v_fmac_f32_e32 v27, 0x3fb8aa3b, v54
	v_exp_f32_e32 v27, v27
	v_cndmask_b32_e32 v29, 0, v56, vcc
	v_sub_f32_e32 v18, v18, v50
	v_ldexp_f32 v25, v25, v29
	v_cndmask_b32_e64 v29, 0, v56, s[2:3]
	v_ldexp_f32 v27, v27, v29
	v_mul_f32_e32 v29, 0x3fb8aa3b, v18
	v_cmp_gt_f32_e32 vcc, s4, v29
	v_sub_f32_e32 v17, v17, v50
	v_sub_f32_e32 v16, v16, v50
	v_cndmask_b32_e32 v29, 0, v55, vcc
	v_fmac_f32_e32 v29, 0x3fb8aa3b, v18
	v_exp_f32_e32 v18, v29
	v_mul_f32_e32 v29, 0x3fb8aa3b, v17
	v_cmp_gt_f32_e64 s[2:3], s4, v29
	s_nop 1
	v_cndmask_b32_e64 v29, 0, v55, s[2:3]
	v_fmac_f32_e32 v29, 0x3fb8aa3b, v17
	v_exp_f32_e32 v17, v29
	v_cndmask_b32_e32 v29, 0, v56, vcc
	v_ldexp_f32 v29, v18, v29
	v_cndmask_b32_e64 v18, 0, v56, s[2:3]
	v_ldexp_f32 v31, v17, v18
	v_mul_f32_e32 v17, 0x3fb8aa3b, v16
	v_cmp_gt_f32_e32 vcc, s4, v17
	s_nop 1
	v_cndmask_b32_e32 v17, 0, v55, vcc
	v_fmac_f32_e32 v17, 0x3fb8aa3b, v16
	v_exp_f32_e32 v16, v17
	v_sub_f32_e32 v17, v78, v50
	v_mul_f32_e32 v18, 0x3fb8aa3b, v17
	v_cmp_gt_f32_e64 s[2:3], s4, v18
	s_nop 1
	v_cndmask_b32_e64 v18, 0, v55, s[2:3]
	v_fmac_f32_e32 v18, 0x3fb8aa3b, v17
	v_exp_f32_e32 v17, v18
	v_cndmask_b32_e32 v18, 0, v56, vcc
	v_ldexp_f32 v50, v16, v18
	v_cndmask_b32_e64 v16, 0, v56, s[2:3]
	v_ldexp_f32 v16, v17, v16
	v_add_f32_e32 v17, v20, v22
	v_add_f32_e32 v17, v24, v17
	v_add_f32_e32 v17, v26, v17
	v_add_f32_e32 v17, v28, v17
	v_add_f32_e32 v17, v30, v17
	v_add_f32_e32 v17, v32, v17
	v_add_f32_e32 v17, v51, v17
	v_add_f32_e32 v17, v19, v17
	v_add_f32_e32 v17, v21, v17
	v_add_f32_e32 v17, v23, v17
	v_add_f32_e32 v17, v25, v17
	v_add_f32_e32 v17, v27, v17
	v_add_f32_e32 v17, v29, v17
	v_add_f32_e32 v17, v31, v17
	v_add_f32_e32 v17, v50, v17
	v_mov_b32_e32 v18, v17
	s_andn2_b64 vcc, exec, s[0:1]
	s_nop 0
	v_permlane32_swap_b32_e32 v17, v18
	s_cbranch_vccnz .LBB0_13
	v_add_u32_e32 v52, 0, v71
	v_add_u32_e32 v53, 0, v72
	ds_read_u8 v54, v52 offset:2048
	ds_read_u8 v60, v52 offset:2080
	ds_read_u8 v55, v52 offset:2112
	ds_read_u8 v56, v52 offset:2176
	ds_read_u8 v57, v52 offset:2240
	ds_read_u8 v58, v52 offset:2272
	ds_read_u8 v59, v52 offset:2208
	ds_read_u8 v61, v52 offset:2144
	ds_read_u8 v62, v52 offset:3072
	ds_read_u8 v63, v52 offset:3136
	ds_read_u8 v64, v52 offset:3200
	ds_read_u8 v65, v52 offset:3264
	ds_read_u8 v66, v52 offset:3296
	ds_read_u8 v67, v52 offset:3232
	ds_read_u8 v71, v52 offset:3168
	ds_read_u8 v72, v52 offset:3104
	ds_read_u8 v73, v53 offset:2048
	ds_read_u8 v74, v53 offset:2080
	ds_read_u8 v75, v53 offset:2112
	ds_read_u8 v52, v53 offset:2176
	ds_read_u8 v76, v53 offset:2240
	ds_read_u8 v77, v53 offset:2272
	ds_read_u8 v78, v53 offset:2208
	ds_read_u8 v79, v53 offset:2144
	ds_read_u8 v80, v53 offset:3072
	ds_read_u8 v81, v53 offset:3136
	ds_read_u8 v82, v53 offset:3200
	ds_read_u8 v83, v53 offset:3264
	ds_read_u8 v84, v53 offset:3296
	ds_read_u8 v85, v53 offset:3232
	ds_read_u8 v86, v53 offset:3168
	ds_read_u8 v87, v53 offset:3104
	s_waitcnt lgkmcnt(14)
	v_lshlrev_b16_e32 v53, 8, v57
	v_or_b32_sdwa v53, v56, v53 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v56, 8, v65
	v_lshlrev_b16_e32 v57, 8, v58
	v_or_b32_sdwa v56, v64, v56 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_or_b32_sdwa v64, v59, v57 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v57, 8, v66
	v_or_b32_sdwa v65, v67, v57 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(11)
	v_lshlrev_b16_e32 v57, 8, v76
	v_or_b32_sdwa v57, v52, v57 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(4)
	v_lshlrev_b16_e32 v52, 8, v83
	v_or_b32_sdwa v58, v82, v52 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v52, 8, v77
	v_or_b32_sdwa v66, v78, v52 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(3)
	v_lshlrev_b16_e32 v52, 8, v84
	s_waitcnt lgkmcnt(2)
	v_or_b32_sdwa v67, v85, v52 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v52, 8, v55
	v_or_b32_e32 v52, v54, v52
	v_lshlrev_b16_e32 v54, 8, v75
	v_or_b32_e32 v54, v73, v54
	v_or_b32_sdwa v55, v54, v57 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_lshlrev_b16_e32 v57, 8, v63
	v_or_b32_e32 v57, v62, v57
	v_lshlrev_b16_e32 v61, 8, v61
	v_lshlrev_b16_e32 v62, 8, v79
	v_or_b32_e32 v60, v60, v61
	v_or_b32_e32 v62, v74, v62
	v_or_b32_sdwa v53, v52, v53 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v61, v60, v64 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v63, v62, v66 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_scalef32_pk_bf16_fp8 v52, v53, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v53, v53, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v54, v55, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v55, v55, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v60, v61, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v61, v61, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v62, v63, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v63, v63, 1.0 op_sel:[1,0,0]
	v_pk_mul_f32 v[0:1], v[0:1], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[14:15], v[14:15], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[12:13], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[10:11], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[8:9], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[6:7], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[4:5], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[2:3], v[16:17] op_sel_hi:[1,0]
	v_lshlrev_b16_e32 v64, 8, v71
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
	s_waitcnt lgkmcnt(1)
	v_lshlrev_b16_e32 v0, 8, v86
	v_pk_mul_f32 v[14:15], v[48:49], v[16:17] op_sel_hi:[1,0]
	v_or_b32_e32 v64, v72, v64
	v_cvt_pk_bf16_f32 v72, v20, v22
	s_waitcnt lgkmcnt(0)
	v_or_b32_e32 v20, v87, v0
	v_pk_mul_f32 v[12:13], v[46:47], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[10:11], v[44:45], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[42:43], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[6:7], v[40:41], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[4:5], v[38:39], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[2:3], v[36:37], v[16:17] op_sel_hi:[1,0]
	v_pk_mul_f32 v[0:1], v[34:35], v[16:17] op_sel_hi:[1,0]
	v_cvt_pk_bf16_f32 v75, v32, v51
	v_accvgpr_write_b32 a31, v15
	v_cvt_pk_bf16_f32 v74, v28, v30
	v_cvt_pk_bf16_f32 v73, v24, v26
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
	v_lshlrev_b16_e32 v59, 8, v81
	v_mfma_f32_32x32x16_bf16 a[0:15], v[52:55], v[72:75], a[0:15]
	v_or_b32_e32 v59, v80, v59
	v_or_b32_sdwa v57, v57, v56 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v59, v59, v58 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v65, v64, v65 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v0, v20, v67 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_scalef32_pk_bf16_fp8 v56, v57, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v57, v57, 1.0 op_sel:[1,0,0]
	v_mfma_f32_32x32x16_bf16 a[16:31], v[60:63], v[72:75], a[16:31]
	v_cvt_scalef32_pk_bf16_fp8 v58, v59, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v59, v59, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v64, v65, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v65, v65, 1.0 op_sel:[1,0,0]
	v_cvt_scalef32_pk_bf16_fp8 v66, v0, 1.0
	v_cvt_scalef32_pk_bf16_fp8 v67, v0, 1.0 op_sel:[1,0,0]
	v_cvt_pk_bf16_f32 v31, v31, v50
	v_cvt_pk_bf16_f32 v30, v27, v29
	v_cvt_pk_bf16_f32 v29, v23, v25
	v_cvt_pk_bf16_f32 v28, v19, v21
	s_nop 1
	v_mfma_f32_32x32x16_bf16 a[0:15], v[56:59], v[28:31], a[0:15]
	v_mfma_f32_32x32x16_bf16 a[16:31], v[64:67], v[28:31], a[16:31]
.LBB0_13:
	v_add_f32_e32 v0, v17, v18
	v_fmac_f32_e32 v0, v33, v16
	s_nop 8
	v_accvgpr_read_b32 v6, a0
	v_cndmask_b32_e64 v3, v33, v0, s[0:1]
	v_div_scale_f32 v16, s[0:1], v3, v3, v6
	v_rcp_f32_e32 v17, v16
	v_accvgpr_read_b32 v7, a1
	v_accvgpr_read_b32 v8, a2
	v_accvgpr_read_b32 v9, a3
	v_fma_f32 v18, -v16, v17, 1.0
	v_fmac_f32_e32 v17, v18, v17
	v_div_scale_f32 v18, vcc, v6, v3, v6
	v_mul_f32_e32 v33, v18, v17
	v_fma_f32 v39, -v16, v33, v18
	v_fmac_f32_e32 v33, v39, v17
	v_fma_f32 v16, -v16, v33, v18
	v_div_scale_f32 v18, s[0:1], v3, v3, v7
	v_rcp_f32_e32 v39, v18
	v_div_fmas_f32 v16, v16, v17, v33
	v_div_fixup_f32 v6, v16, v3, v6
	v_accvgpr_read_b32 v10, a4
	v_fma_f32 v16, -v18, v39, 1.0
	v_fmac_f32_e32 v39, v16, v39
	v_div_scale_f32 v16, vcc, v7, v3, v7
	v_mul_f32_e32 v17, v16, v39
	v_fma_f32 v33, -v18, v17, v16
	v_fmac_f32_e32 v17, v33, v39
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v8
	v_rcp_f32_e32 v33, v18
	v_div_fmas_f32 v16, v16, v39, v17
	v_div_fixup_f32 v7, v16, v3, v7
	v_accvgpr_read_b32 v11, a5
	v_fma_f32 v16, -v18, v33, 1.0
	v_fmac_f32_e32 v33, v16, v33
	v_div_scale_f32 v16, vcc, v8, v3, v8
	v_mul_f32_e32 v17, v16, v33
	v_fma_f32 v39, -v18, v17, v16
	v_fmac_f32_e32 v17, v39, v33
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v9
	v_rcp_f32_e32 v39, v18
	v_div_fmas_f32 v16, v16, v33, v17
	v_div_fixup_f32 v8, v16, v3, v8
	v_accvgpr_read_b32 v12, a6
	v_fma_f32 v16, -v18, v39, 1.0
	v_fmac_f32_e32 v39, v16, v39
	v_div_scale_f32 v16, vcc, v9, v3, v9
	v_mul_f32_e32 v17, v16, v39
	v_fma_f32 v33, -v18, v17, v16
	v_fmac_f32_e32 v17, v33, v39
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v10
	v_rcp_f32_e32 v33, v18
	v_div_fmas_f32 v16, v16, v39, v17
	v_div_fixup_f32 v9, v16, v3, v9
	v_accvgpr_read_b32 v13, a7
	v_fma_f32 v16, -v18, v33, 1.0
	v_fmac_f32_e32 v33, v16, v33
	v_div_scale_f32 v16, vcc, v10, v3, v10
	v_mul_f32_e32 v17, v16, v33
	v_fma_f32 v39, -v18, v17, v16
	v_fmac_f32_e32 v17, v39, v33
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v11
	v_rcp_f32_e32 v39, v18
	v_div_fmas_f32 v16, v16, v33, v17
	v_div_fixup_f32 v10, v16, v3, v10
	v_accvgpr_read_b32 v14, a8
	v_fma_f32 v16, -v18, v39, 1.0
	v_fmac_f32_e32 v39, v16, v39
	v_div_scale_f32 v16, vcc, v11, v3, v11
	v_mul_f32_e32 v17, v16, v39
	v_fma_f32 v33, -v18, v17, v16
	v_fmac_f32_e32 v17, v33, v39
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v12
	v_rcp_f32_e32 v33, v18
	v_div_fmas_f32 v16, v16, v39, v17
	v_div_fixup_f32 v11, v16, v3, v11
	v_accvgpr_read_b32 v15, a9
	v_fma_f32 v16, -v18, v33, 1.0
	v_fmac_f32_e32 v33, v16, v33
	v_div_scale_f32 v16, vcc, v12, v3, v12
	v_mul_f32_e32 v17, v16, v33
	v_fma_f32 v39, -v18, v17, v16
	v_fmac_f32_e32 v17, v39, v33
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v13
	v_rcp_f32_e32 v39, v18
	v_div_fmas_f32 v16, v16, v33, v17
	v_div_fixup_f32 v12, v16, v3, v12
	v_accvgpr_read_b32 v19, a10
	v_fma_f32 v16, -v18, v39, 1.0
	v_fmac_f32_e32 v39, v16, v39
	v_div_scale_f32 v16, vcc, v13, v3, v13
	v_mul_f32_e32 v17, v16, v39
	v_fma_f32 v33, -v18, v17, v16
	v_fmac_f32_e32 v17, v33, v39
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v14
	v_rcp_f32_e32 v33, v18
	v_div_fmas_f32 v16, v16, v39, v17
	v_div_fixup_f32 v13, v16, v3, v13
	v_accvgpr_read_b32 v20, a11
	v_fma_f32 v16, -v18, v33, 1.0
	v_fmac_f32_e32 v33, v16, v33
	v_div_scale_f32 v16, vcc, v14, v3, v14
	v_mul_f32_e32 v17, v16, v33
	v_fma_f32 v39, -v18, v17, v16
	v_fmac_f32_e32 v17, v39, v33
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v15
	v_rcp_f32_e32 v39, v18
	v_div_fmas_f32 v16, v16, v33, v17
	v_div_fixup_f32 v14, v16, v3, v14
	v_accvgpr_read_b32 v21, a12
	v_fma_f32 v16, -v18, v39, 1.0
	v_fmac_f32_e32 v39, v16, v39
	v_div_scale_f32 v16, vcc, v15, v3, v15
	v_mul_f32_e32 v17, v16, v39
	v_fma_f32 v33, -v18, v17, v16
	v_fmac_f32_e32 v17, v33, v39
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v19
	v_rcp_f32_e32 v33, v18
	v_div_fmas_f32 v16, v16, v39, v17
	v_div_fixup_f32 v15, v16, v3, v15
	v_accvgpr_read_b32 v22, a13
	v_fma_f32 v16, -v18, v33, 1.0
	v_fmac_f32_e32 v33, v16, v33
	v_div_scale_f32 v16, vcc, v19, v3, v19
	v_mul_f32_e32 v17, v16, v33
	v_fma_f32 v39, -v18, v17, v16
	v_fmac_f32_e32 v17, v39, v33
	v_fma_f32 v16, -v18, v17, v16
	v_div_scale_f32 v18, s[0:1], v3, v3, v20
	v_rcp_f32_e32 v39, v18
	v_div_fmas_f32 v16, v16, v33, v17
	v_div_fixup_f32 v16, v16, v3, v19
	v_accvgpr_read_b32 v23, a14
	v_fma_f32 v17, -v18, v39, 1.0
	v_fmac_f32_e32 v39, v17, v39
	v_div_scale_f32 v17, vcc, v20, v3, v20
	v_mul_f32_e32 v19, v17, v39
	v_fma_f32 v33, -v18, v19, v17
	v_fmac_f32_e32 v19, v33, v39
	v_fma_f32 v17, -v18, v19, v17
	v_div_scale_f32 v18, s[0:1], v3, v3, v21
	v_rcp_f32_e32 v33, v18
	v_div_fmas_f32 v17, v17, v39, v19
	v_div_fixup_f32 v17, v17, v3, v20
	v_accvgpr_read_b32 v24, a15
	v_fma_f32 v19, -v18, v33, 1.0
	v_fmac_f32_e32 v33, v19, v33
	v_div_scale_f32 v19, vcc, v21, v3, v21
	v_mul_f32_e32 v20, v19, v33
	v_fma_f32 v39, -v18, v20, v19
	v_fmac_f32_e32 v20, v39, v33
	v_fma_f32 v18, -v18, v20, v19
	v_div_scale_f32 v19, s[0:1], v3, v3, v22
	v_rcp_f32_e32 v39, v19
	v_div_fmas_f32 v18, v18, v33, v20
	v_div_fixup_f32 v18, v18, v3, v21
	v_accvgpr_read_b32 v25, a16
	v_fma_f32 v20, -v19, v39, 1.0
	v_fmac_f32_e32 v39, v20, v39
	v_div_scale_f32 v20, vcc, v22, v3, v22
	v_mul_f32_e32 v21, v20, v39
	v_fma_f32 v33, -v19, v21, v20
	v_fmac_f32_e32 v21, v33, v39
	v_fma_f32 v19, -v19, v21, v20
	v_div_scale_f32 v20, s[0:1], v3, v3, v23
	v_rcp_f32_e32 v33, v20
	v_div_fmas_f32 v19, v19, v39, v21
	v_div_fixup_f32 v19, v19, v3, v22
	v_accvgpr_read_b32 v26, a17
	v_fma_f32 v21, -v20, v33, 1.0
	v_fmac_f32_e32 v33, v21, v33
	v_div_scale_f32 v21, vcc, v23, v3, v23
	v_mul_f32_e32 v22, v21, v33
	v_fma_f32 v39, -v20, v22, v21
	v_fmac_f32_e32 v22, v39, v33
	v_fma_f32 v20, -v20, v22, v21
	v_div_scale_f32 v21, s[0:1], v3, v3, v24
	v_rcp_f32_e32 v39, v21
	v_div_fmas_f32 v20, v20, v33, v22
	v_div_fixup_f32 v20, v20, v3, v23
	v_accvgpr_read_b32 v27, a18
	v_fma_f32 v22, -v21, v39, 1.0
	v_fmac_f32_e32 v39, v22, v39
	v_div_scale_f32 v22, vcc, v24, v3, v24
	v_mul_f32_e32 v23, v22, v39
	v_fma_f32 v33, -v21, v23, v22
	v_fmac_f32_e32 v23, v33, v39
	v_fma_f32 v21, -v21, v23, v22
	v_div_scale_f32 v22, s[0:1], v3, v3, v25
	v_rcp_f32_e32 v33, v22
	v_div_fmas_f32 v21, v21, v39, v23
	v_div_fixup_f32 v21, v21, v3, v24
	v_accvgpr_read_b32 v28, a19
	v_fma_f32 v23, -v22, v33, 1.0
	v_fmac_f32_e32 v33, v23, v33
	v_div_scale_f32 v23, vcc, v25, v3, v25
	v_mul_f32_e32 v24, v23, v33
	v_fma_f32 v39, -v22, v24, v23
	v_fmac_f32_e32 v24, v39, v33
	v_fma_f32 v22, -v22, v24, v23
	v_div_scale_f32 v23, s[0:1], v3, v3, v26
	v_rcp_f32_e32 v39, v23
	v_div_fmas_f32 v22, v22, v33, v24
	v_div_fixup_f32 v22, v22, v3, v25
	v_accvgpr_read_b32 v29, a20
	v_fma_f32 v24, -v23, v39, 1.0
	v_fmac_f32_e32 v39, v24, v39
	v_div_scale_f32 v24, vcc, v26, v3, v26
	v_mul_f32_e32 v25, v24, v39
	v_fma_f32 v33, -v23, v25, v24
	v_fmac_f32_e32 v25, v33, v39
	v_fma_f32 v23, -v23, v25, v24
	v_div_scale_f32 v24, s[0:1], v3, v3, v27
	v_rcp_f32_e32 v33, v24
	v_div_fmas_f32 v23, v23, v39, v25
	v_div_fixup_f32 v23, v23, v3, v26
	v_accvgpr_read_b32 v30, a21
	v_fma_f32 v25, -v24, v33, 1.0
	v_fmac_f32_e32 v33, v25, v33
	v_div_scale_f32 v25, vcc, v27, v3, v27
	v_mul_f32_e32 v26, v25, v33
	v_fma_f32 v39, -v24, v26, v25
	v_fmac_f32_e32 v26, v39, v33
	v_fma_f32 v24, -v24, v26, v25
	v_div_scale_f32 v25, s[0:1], v3, v3, v28
	v_rcp_f32_e32 v39, v25
	v_div_fmas_f32 v24, v24, v33, v26
	v_div_fixup_f32 v24, v24, v3, v27
	v_accvgpr_read_b32 v31, a22
	v_fma_f32 v26, -v25, v39, 1.0
	v_fmac_f32_e32 v39, v26, v39
	v_div_scale_f32 v26, vcc, v28, v3, v28
	v_mul_f32_e32 v27, v26, v39
	v_fma_f32 v33, -v25, v27, v26
	v_fmac_f32_e32 v27, v33, v39
	v_fma_f32 v25, -v25, v27, v26
	v_div_scale_f32 v26, s[0:1], v3, v3, v29
	v_rcp_f32_e32 v33, v26
	v_div_fmas_f32 v25, v25, v39, v27
	v_div_fixup_f32 v25, v25, v3, v28
	v_accvgpr_read_b32 v32, a23
	v_fma_f32 v27, -v26, v33, 1.0
	v_fmac_f32_e32 v33, v27, v33
	v_div_scale_f32 v27, vcc, v29, v3, v29
	v_mul_f32_e32 v28, v27, v33
	v_fma_f32 v39, -v26, v28, v27
	v_fmac_f32_e32 v28, v39, v33
	v_fma_f32 v26, -v26, v28, v27
	v_div_scale_f32 v27, s[0:1], v3, v3, v30
	v_rcp_f32_e32 v39, v27
	v_div_fmas_f32 v26, v26, v33, v28
	v_div_fixup_f32 v26, v26, v3, v29
	v_accvgpr_read_b32 v34, a24
	v_fma_f32 v28, -v27, v39, 1.0
	v_fmac_f32_e32 v39, v28, v39
	v_div_scale_f32 v28, vcc, v30, v3, v30
	v_mul_f32_e32 v29, v28, v39
	v_fma_f32 v33, -v27, v29, v28
	v_fmac_f32_e32 v29, v33, v39
	v_fma_f32 v27, -v27, v29, v28
	v_div_scale_f32 v28, s[0:1], v3, v3, v31
	v_rcp_f32_e32 v33, v28
	v_div_fmas_f32 v27, v27, v39, v29
	v_div_fixup_f32 v27, v27, v3, v30
	v_accvgpr_read_b32 v35, a25
	v_fma_f32 v29, -v28, v33, 1.0
	v_fmac_f32_e32 v33, v29, v33
	v_div_scale_f32 v29, vcc, v31, v3, v31
	v_mul_f32_e32 v30, v29, v33
	v_fma_f32 v39, -v28, v30, v29
	v_fmac_f32_e32 v30, v39, v33
	v_fma_f32 v28, -v28, v30, v29
	v_div_scale_f32 v29, s[0:1], v3, v3, v32
	v_rcp_f32_e32 v39, v29
	v_div_fmas_f32 v28, v28, v33, v30
	v_div_fixup_f32 v28, v28, v3, v31
	v_accvgpr_read_b32 v36, a26
	v_fma_f32 v30, -v29, v39, 1.0
	v_fmac_f32_e32 v39, v30, v39
	v_div_scale_f32 v30, vcc, v32, v3, v32
	v_mul_f32_e32 v31, v30, v39
	v_fma_f32 v33, -v29, v31, v30
	v_fmac_f32_e32 v31, v33, v39
	v_fma_f32 v29, -v29, v31, v30
	v_div_scale_f32 v30, s[0:1], v3, v3, v34
	v_rcp_f32_e32 v33, v30
	v_div_fmas_f32 v29, v29, v39, v31
	v_div_fixup_f32 v29, v29, v3, v32
	v_accvgpr_read_b32 v37, a27
	v_fma_f32 v31, -v30, v33, 1.0
	v_fmac_f32_e32 v33, v31, v33
	v_div_scale_f32 v31, vcc, v34, v3, v34
	v_mul_f32_e32 v32, v31, v33
	v_fma_f32 v39, -v30, v32, v31
	v_fmac_f32_e32 v32, v39, v33
	v_fma_f32 v30, -v30, v32, v31
	v_div_scale_f32 v31, s[0:1], v3, v3, v35
	v_rcp_f32_e32 v39, v31
	v_div_fmas_f32 v30, v30, v33, v32
	v_div_fixup_f32 v30, v30, v3, v34
	v_accvgpr_read_b32 v38, a28
	v_fma_f32 v32, -v31, v39, 1.0
	v_fmac_f32_e32 v39, v32, v39
	v_div_scale_f32 v32, vcc, v35, v3, v35
	v_mul_f32_e32 v33, v32, v39
	v_fma_f32 v34, -v31, v33, v32
	v_fmac_f32_e32 v33, v34, v39
	v_fma_f32 v31, -v31, v33, v32
	v_div_scale_f32 v32, s[0:1], v3, v3, v36
	v_rcp_f32_e32 v34, v32
	v_div_fmas_f32 v31, v31, v39, v33
	v_div_fixup_f32 v31, v31, v3, v35
	v_accvgpr_read_b32 v5, a29
	v_fma_f32 v33, -v32, v34, 1.0
	v_fmac_f32_e32 v34, v33, v34
	v_div_scale_f32 v33, vcc, v36, v3, v36
	v_mul_f32_e32 v35, v33, v34
	v_fma_f32 v39, -v32, v35, v33
	v_fmac_f32_e32 v35, v39, v34
	v_fma_f32 v32, -v32, v35, v33
	v_div_scale_f32 v33, s[0:1], v3, v3, v37
	v_rcp_f32_e32 v39, v33
	v_div_fmas_f32 v32, v32, v34, v35
	v_div_fixup_f32 v32, v32, v3, v36
	v_accvgpr_read_b32 v4, a30
	v_fma_f32 v34, -v33, v39, 1.0
	v_fmac_f32_e32 v39, v34, v39
	v_div_scale_f32 v34, vcc, v37, v3, v37
	v_mul_f32_e32 v35, v34, v39
	v_fma_f32 v36, -v33, v35, v34
	v_fmac_f32_e32 v35, v36, v39
	v_fma_f32 v33, -v33, v35, v34
	v_div_scale_f32 v34, s[0:1], v3, v3, v38
	v_rcp_f32_e32 v36, v34
	v_div_fmas_f32 v33, v33, v39, v35
	v_div_fixup_f32 v33, v33, v3, v37
	v_accvgpr_read_b32 v2, a31
	v_fma_f32 v35, -v34, v36, 1.0
	v_fmac_f32_e32 v36, v35, v36
	v_div_scale_f32 v35, vcc, v38, v3, v38
	v_mul_f32_e32 v37, v35, v36
	v_fma_f32 v39, -v34, v37, v35
	v_fmac_f32_e32 v37, v39, v36
	v_fma_f32 v34, -v34, v37, v35
	v_div_scale_f32 v35, s[0:1], v3, v3, v5
	v_rcp_f32_e32 v39, v35
	v_div_fmas_f32 v34, v34, v36, v37
	v_div_fixup_f32 v34, v34, v3, v38
	v_lshlrev_b32_e32 v0, 6, v69
	v_fma_f32 v36, -v35, v39, 1.0
	v_fmac_f32_e32 v39, v36, v39
	v_div_scale_f32 v36, vcc, v5, v3, v5
	v_mul_f32_e32 v37, v36, v39
	v_fma_f32 v38, -v35, v37, v36
	v_fmac_f32_e32 v37, v38, v39
	v_fma_f32 v35, -v35, v37, v36
	v_div_scale_f32 v36, s[0:1], v3, v3, v4
	v_rcp_f32_e32 v38, v36
	v_div_fmas_f32 v35, v35, v39, v37
	v_div_fixup_f32 v35, v35, v3, v5
	v_or3_b32 v1, v70, v0, s33
	v_fma_f32 v5, -v36, v38, 1.0
	v_fmac_f32_e32 v38, v5, v38
	v_div_scale_f32 v5, vcc, v4, v3, v4
	v_mul_f32_e32 v37, v5, v38
	v_fma_f32 v39, -v36, v37, v5
	v_fmac_f32_e32 v37, v39, v38
	v_fma_f32 v5, -v36, v37, v5
	v_div_scale_f32 v36, s[0:1], v3, v3, v2
	v_rcp_f32_e32 v39, v36
	v_div_fmas_f32 v5, v5, v38, v37
	v_div_fixup_f32 v37, v5, v3, v4
	v_or3_b32 v0, s33, v70, v0
	v_fma_f32 v4, -v36, v39, 1.0
	v_fmac_f32_e32 v39, v4, v39
	v_div_scale_f32 v4, vcc, v2, v3, v2
	v_mul_f32_e32 v5, v4, v39
	v_fma_f32 v38, -v36, v5, v4
	v_fmac_f32_e32 v5, v38, v39
	v_fma_f32 v4, -v36, v5, v4
	v_div_fmas_f32 v4, v4, v39, v5
	v_div_fixup_f32 v36, v4, v3, v2
	v_cvt_pk_bf16_f32 v2, v6, v7
	v_cvt_pk_bf16_f32 v3, v8, v9
	v_cvt_pk_bf16_f32 v4, v10, v11
	v_cvt_pk_bf16_f32 v5, v12, v13
	v_cvt_pk_bf16_f32 v8, v18, v19
	v_lshlrev_b32_e32 v1, 1, v1
	v_bfrev_b32_e32 v18, 1
	v_cmp_gt_i32_e32 vcc, s12, v68
	v_permlane32_swap_b32_e32 v2, v4
	v_permlane32_swap_b32_e32 v3, v5
	s_and_b32 s57, s57, 0xffff
	s_mov_b32 s59, 0x27000
	s_mov_b32 s58, 0x7ffffffe
	v_cndmask_b32_e32 v1, v18, v1, vcc
	v_lshlrev_b32_e32 v0, 1, v0
	v_cvt_pk_bf16_f32 v6, v14, v15
	v_cvt_pk_bf16_f32 v7, v16, v17
	v_cvt_pk_bf16_f32 v9, v20, v21
	buffer_store_dwordx4 v[2:5], v1, s[56:59], 0 offen
	v_or_b32_e32 v1, 32, v0
	v_permlane32_swap_b32_e32 v6, v8
	v_permlane32_swap_b32_e32 v7, v9
	v_cndmask_b32_e32 v1, v18, v1, vcc
	v_cvt_pk_bf16_f32 v10, v22, v23
	v_cvt_pk_bf16_f32 v11, v24, v25
	v_cvt_pk_bf16_f32 v12, v26, v27
	v_cvt_pk_bf16_f32 v13, v28, v29
	v_cvt_pk_bf16_f32 v14, v30, v31
	v_cvt_pk_bf16_f32 v15, v32, v33
	v_cvt_pk_bf16_f32 v16, v34, v35
	v_cvt_pk_bf16_f32 v17, v37, v36
	buffer_store_dwordx4 v[6:9], v1, s[56:59], 0 offen
	v_or_b32_e32 v1, 64, v0
	v_or_b32_e32 v0, 0x60, v0
	v_permlane32_swap_b32_e32 v10, v12
	v_permlane32_swap_b32_e32 v11, v13
	v_permlane32_swap_b32_e32 v14, v16
	v_permlane32_swap_b32_e32 v15, v17
	v_cndmask_b32_e32 v1, v18, v1, vcc
	v_cndmask_b32_e32 v0, v18, v0, vcc
	buffer_store_dwordx4 v[10:13], v1, s[56:59], 0 offen
	buffer_store_dwordx4 v[14:17], v0, s[56:59], 0 offen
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
		.amdhsa_next_free_vgpr 192
		.amdhsa_next_free_sgpr 64
		.amdhsa_accum_offset 144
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
  - .agpr_count:     48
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
    .sgpr_count:     70
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     192
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
