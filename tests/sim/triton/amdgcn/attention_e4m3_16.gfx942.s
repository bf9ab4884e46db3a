; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 8192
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
	s_lshl_b32 s14, s16, 6
	s_mov_b64 s[0:1], s[2:3]
	s_add_i32 s2, s14, 64
	s_min_i32 s31, s12, s2
	s_cmp_gt_i32 s31, 0
	s_mov_b64 s[36:37], s[10:11]
	s_mov_b64 s[40:41], s[6:7]
	s_cselect_b64 s[10:11], -1, 0
	s_cmp_lt_i32 s31, 1
	s_mov_b32 s15, 0
	s_cbranch_scc1 .LBB0_2
	s_load_dword s15, s[8:9], 0x0
.LBB0_2:
	v_lshlrev_b32_e32 v14, 3, v0
	v_lshrrev_b32_e32 v1, 3, v0
	v_and_b32_e32 v4, 56, v14
	v_or_b32_e32 v55, 32, v1
	s_lshl_b32 s30, s16, 12
	v_lshl_or_b32 v56, v1, 6, v4
	v_or_b32_e32 v2, s14, v1
	v_lshlrev_b32_e32 v5, 6, v55
	v_or_b32_e32 v6, s30, v56
	v_or_b32_e32 v3, s14, v55
	v_or3_b32 v4, v5, v4, s30
	v_lshlrev_b32_e32 v5, 1, v6
	v_bfrev_b32_e32 v10, 1
	v_cmp_gt_i32_e32 vcc, s12, v2
	s_and_b32 s1, s1, 0xffff
	s_mov_b32 s3, 0x27000
	s_mov_b32 s2, 0x7ffffffe
	v_cndmask_b32_e32 v11, v10, v5, vcc
	v_lshlrev_b32_e32 v2, 1, v4
	v_cmp_gt_i32_e32 vcc, s12, v3
	s_and_b32 s5, s5, 0xffff
	s_mov_b32 s6, s2
	v_cndmask_b32_e32 v12, v10, v2, vcc
	buffer_load_dwordx4 v[2:5], v11, s[0:3], 0 offen
	buffer_load_dwordx4 v[6:9], v12, s[0:3], 0 offen
	v_lshlrev_b32_e32 v11, 4, v0
	v_and_b32_e32 v12, 0x78, v0
	v_cmp_gt_i32_e32 vcc, s12, v1
	v_xor_b32_e32 v11, v11, v12
	s_waitcnt lgkmcnt(0)
	v_lshl_or_b32 v12, s15, 11, v56
	s_and_b64 vcc, vcc, s[10:11]
	s_mov_b32 s7, s3
	v_add_u32_e32 v1, 0, v11
	v_xad_u32 v11, v11, 8, 0
	v_cndmask_b32_e32 v15, v10, v12, vcc
	s_and_b32 s41, s41, 0xffff
	s_mov_b32 s42, s2
	s_mov_b32 s43, s3
	v_and_b32_e32 v53, 15, v0
	s_sub_i32 s33, s31, 32
	v_add_u32_e32 v59, 0, v14
	s_cmp_gt_i32 s33, 0
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v1, v[2:3], v[6:7] offset1:8
	ds_write2st64_b64 v11, v[4:5], v[8:9] offset1:8
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_load_dwordx2 v[10:11], v15, s[4:7], 0 offen
	buffer_load_dwordx2 v[12:13], v15, s[40:43], 0 offen
	v_and_b32_e32 v2, 0xc0, v0
	v_and_b32_e32 v1, 48, v0
	v_lshrrev_b32_e32 v3, 2, v2
	v_lshlrev_b32_e32 v5, 3, v53
	v_lshrrev_b32_e32 v6, 1, v1
	v_lshlrev_b32_e32 v4, 7, v53
	v_lshlrev_b32_e32 v2, 5, v2
	v_or_b32_e32 v51, v3, v53
	v_xor_b32_e32 v3, v5, v6
	v_or3_b32 v2, v4, v2, v3
	v_add_u32_e32 v3, 0, v2
	v_xad_u32 v4, v2, 32, 0
	v_xad_u32 v5, v2, 64, 0
	v_xor_b32_e32 v2, 0x60, v2
	v_add_u32_e32 v2, 0, v2
	ds_read_b64 v[8:9], v3
	ds_read_b64 v[6:7], v4
	ds_read_b64 v[4:5], v5
	ds_read_b64 v[2:3], v2
	v_lshlrev_b32_e32 v58, 4, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v59, v[10:11], v[12:13] offset1:4
	s_cbranch_scc1 .LBB0_4
	v_lshlrev_b32_e32 v26, 4, v1
	s_mov_b64 s[0:1], 0
	s_branch .LBB0_5
.LBB0_4:
	s_mov_b64 s[0:1], -1
.LBB0_5:
	v_or_b32_e32 v50, s14, v51
	v_lshrrev_b32_e32 v52, 2, v1
	s_andn2_b64 vcc, exec, s[0:1]
	v_lshlrev_b32_e32 v57, 6, v53
	v_lshlrev_b32_e32 v54, 2, v0
	s_cbranch_vccnz .LBB0_9
	v_add_u32_e32 v0, 0, v52
	v_add_u32_e32 v1, 0, v58
	v_mov_b32_e32 v61, 0
	v_add_u32_e32 v64, v0, v57
	s_mov_b32 s44, 0
	v_xor_b32_e32 v60, 0x80, v54
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a15, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a12, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a3, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a0, 0
	v_mov_b32_e32 v63, 0xff800000
	v_bfrev_b32_e32 v62, 1
	s_mov_b32 s6, s2
	s_mov_b32 s7, s3
	s_mov_b32 s42, s2
	s_mov_b32 s43, s3
	v_add_u32_e32 v65, v1, v53
	s_mov_b32 s34, 0x7060302
	v_mov_b32_e32 v66, 0xff800000
	s_mov_b32 s35, 0xc2fc0000
	v_mov_b32_e32 v67, 0x42800000
	v_not_b32_e32 v68, 63
	s_movk_i32 s38, 0x7fff
	v_mov_b32_e32 v69, 0x7fff
	s_mov_b32 s39, 0x5040100
	v_add_u32_e32 v70, 0x400, v64
	v_mov_b32_e32 v71, 0xff800000
	v_mov_b32_e32 v72, 0xff800000
	v_mov_b32_e32 v73, 0xff800000
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v11, v61
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v1, v61
.LBB0_7:
	s_add_i32 s24, s44, 32
	s_ashr_i32 s26, s24, 5
	s_ashr_i32 s27, s26, 31
	s_lshl_b64 s[26:27], s[26:27], 2
	v_add_u32_e32 v22, s44, v55
	v_add_u32_e32 v23, s44, v52
	s_add_u32 s26, s8, s26
	v_cmp_gt_i32_e64 s[22:23], s12, v22
	v_add_u32_e32 v22, 18, v23
	s_addc_u32 s27, s9, s27
	v_cmp_le_i32_e64 s[16:17], v22, v50
	global_load_dword v22, v61, s[26:27]
	v_add_u32_e32 v30, 1, v23
	v_add_u32_e32 v31, 2, v23
	v_add_u32_e32 v32, 3, v23
	v_add_u32_e32 v33, 16, v23
	v_add_u32_e32 v34, 17, v23
	v_add_u32_e32 v35, 19, v23
	v_cmp_le_i32_e64 s[0:1], v30, v50
	v_cmp_le_i32_e32 vcc, v23, v50
	v_cmp_le_i32_e64 s[2:3], v31, v50
	v_cmp_le_i32_e64 s[10:11], v32, v50
	v_cmp_le_i32_e64 s[20:21], v33, v50
	v_cmp_le_i32_e64 s[14:15], v34, v50
	v_cmp_le_i32_e64 s[18:19], v35, v50
	v_accvgpr_read_b32 v27, a3
	v_accvgpr_read_b32 v26, a2
	v_accvgpr_read_b32 v29, a1
	v_accvgpr_read_b32 v28, a0
	v_accvgpr_read_b32 v21, a7
	v_accvgpr_read_b32 v20, a6
	v_accvgpr_read_b32 v25, a5
	v_accvgpr_read_b32 v24, a4
	v_mov_b32_e32 v48, v73
	v_max_f32_e32 v73, v48, v48
	v_max_f32_e32 v49, v63, v63
	v_max_f32_e32 v90, v71, v71
	v_max_f32_e32 v91, v72, v72
	v_accvgpr_read_b32 v13, a11
	v_accvgpr_read_b32 v12, a10
	v_accvgpr_read_b32 v19, a13
	v_accvgpr_read_b32 v18, a12
	s_mov_b32 s44, s24
	s_cmp_lt_i32 s24, s33
	v_accvgpr_read_b32 v15, a9
	v_accvgpr_read_b32 v14, a8
	v_accvgpr_read_b32 v17, a15
	v_accvgpr_read_b32 v16, a14
	s_waitcnt vmcnt(0)
	v_lshl_or_b32 v22, v22, 11, v56
	v_cndmask_b32_e64 v30, v62, v22, s[22:23]
	buffer_load_dwordx2 v[22:23], v30, s[4:7], 0 offen
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read2_b32 v[32:33], v64 offset1:4
	ds_read2_b32 v[34:35], v70 offset1:4
	ds_read2_b32 v[36:37], v64 offset0:8 offset1:12
	ds_read2_b32 v[38:39], v70 offset0:8 offset1:12
	ds_read_u8 v31, v65 offset:2176
	ds_read_u8 v40, v65 offset:2240
	ds_read_u8 v41, v65 offset:2192
	ds_read_u8 v42, v65 offset:2112
	ds_read_u8 v43, v65 offset:2128
	ds_read_u8 v44, v65 offset:2144
	ds_read_u8 v45, v65 offset:2048
	ds_read_u8 v46, v65 offset:2064
	ds_read_u8 v47, v65 offset:2080
	ds_read_u8 v74, v65 offset:2160
	ds_read_u8 v75, v65 offset:2096
	ds_read_u8 v76, v65 offset:2256
	ds_read_u8 v77, v65 offset:2208
	ds_read_u8 v78, v65 offset:2272
	ds_read_u8 v79, v65 offset:2288
	ds_read_u8 v80, v65 offset:2224
	ds_read_u8 v81, v65 offset:3136
	ds_read_u8 v82, v65 offset:3152
	ds_read_u8 v83, v65 offset:3168
	ds_read_u8 v84, v65 offset:3184
	ds_read_u8 v85, v65 offset:3120
	ds_read_u8 v86, v65 offset:3072
	ds_read_u8 v87, v65 offset:3088
	s_waitcnt lgkmcnt(14)
	v_lshlrev_b16_e32 v42, 8, v42
	v_or_b32_e32 v88, v45, v42
	ds_read_u8 v42, v65 offset:3264
	ds_read_u8 v45, v65 offset:3312
	v_lshlrev_b16_e32 v40, 8, v40
	v_or_b32_sdwa v89, v31, v40 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v31, v65 offset:3200
	s_waitcnt lgkmcnt(9)
	v_lshlrev_b16_e32 v40, 8, v81
	s_waitcnt lgkmcnt(2)
	v_lshlrev_b16_e32 v42, 8, v42
	v_or_b32_e32 v81, v86, v40
	ds_read_u8 v40, v65 offset:3104
	s_waitcnt lgkmcnt(1)
	v_or_b32_sdwa v86, v31, v42 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v31, v65 offset:3280
	v_lshlrev_b16_e32 v42, 8, v43
	v_lshlrev_b16_e32 v43, 8, v76
	v_or_b32_sdwa v76, v41, v43 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v41, v65 offset:3216
	v_or_b32_e32 v92, v46, v42
	ds_read_u8 v42, v65 offset:3296
	v_lshlrev_b16_e32 v43, 8, v82
	ds_read_u8 v46, v65 offset:3248
	s_waitcnt lgkmcnt(3)
	v_lshlrev_b16_e32 v31, 8, v31
	v_or_b32_e32 v82, v87, v43
	s_waitcnt lgkmcnt(2)
	v_or_b32_sdwa v87, v41, v31 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	ds_read_u8 v41, v65 offset:3232
	v_lshlrev_b16_e32 v31, 8, v44
	v_lshlrev_b16_e32 v43, 8, v83
	s_waitcnt lgkmcnt(2)
	v_lshlrev_b16_e32 v42, 8, v42
	v_or_b32_e32 v93, v47, v31
	v_lshlrev_b16_e32 v31, 8, v78
	v_or_b32_e32 v78, v40, v43
	s_waitcnt lgkmcnt(0)
	v_or_b32_sdwa v83, v41, v42 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v42, 8, v74
	v_lshlrev_b16_e32 v43, 8, v79
	v_cvt_pk_f32_fp8_sdwa v[40:41], v32 src0_sel:WORD_1
	v_or_b32_e32 v79, v75, v42
	v_or_b32_sdwa v80, v80, v43 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_cvt_pk_f32_fp8_e32 v[42:43], v32
	v_lshlrev_b16_e32 v32, 8, v84
	v_lshlrev_b16_e32 v44, 8, v45
	v_or_b32_e32 v84, v85, v32
	v_or_b32_sdwa v85, v46, v44 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_cvt_pk_f32_fp8_sdwa v[44:45], v34 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[46:47], v34
	v_cvt_pk_f32_fp8_sdwa v[74:75], v33 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[32:33], v33
	v_perm_b32 v41, v41, v40, s34
	v_perm_b32 v40, v43, v42, s34
	v_or_b32_sdwa v77, v77, v31 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_or_b32_sdwa v88, v88, v89 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v89, v92, v76 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v92, v93, v77 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_pk_f32_fp8_sdwa v[76:77], v35 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[34:35], v35
	v_perm_b32 v45, v45, v44, s34
	v_perm_b32 v44, v47, v46, s34
	v_or_b32_sdwa v93, v78, v83 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v94, v79, v80 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_pk_f32_fp8_sdwa v[78:79], v36 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[42:43], v36
	v_perm_b32 v75, v75, v74, s34
	v_perm_b32 v74, v33, v32, s34
	v_mfma_f32_16x16x16_bf16 a[0:3], v[40:41], v[8:9], 0
	v_cvt_pk_f32_fp8_sdwa v[46:47], v38 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[32:33], v38
	v_perm_b32 v77, v77, v76, s34
	v_perm_b32 v76, v35, v34, s34
	buffer_load_dwordx2 v[30:31], v30, s[40:43], 0 offen
	v_mfma_f32_16x16x16_bf16 a[4:7], v[44:45], v[8:9], 0
	v_cvt_pk_f32_fp8_sdwa v[34:35], v37 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[36:37], v37
	v_perm_b32 v79, v79, v78, s34
	v_perm_b32 v78, v43, v42, s34
	v_mfma_f32_16x16x16_bf16 a[0:3], v[74:75], v[6:7], a[0:3]
	v_cvt_pk_f32_fp8_sdwa v[42:43], v39 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[38:39], v39
	v_perm_b32 v47, v47, v46, s34
	v_perm_b32 v46, v33, v32, s34
	v_mfma_f32_16x16x16_bf16 a[4:7], v[76:77], v[6:7], a[4:7]
	v_or_b32_sdwa v86, v81, v86 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_perm_b32 v81, v35, v34, s34
	v_perm_b32 v80, v37, v36, s34
	v_cvt_pk_f32_fp8_e32 v[34:35], v88
	v_mfma_f32_16x16x16_bf16 a[0:3], v[78:79], v[4:5], a[0:3]
	v_or_b32_sdwa v87, v82, v87 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_perm_b32 v83, v43, v42, s34
	v_perm_b32 v82, v39, v38, s34
	v_cvt_pk_f32_fp8_sdwa v[32:33], v88 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[42:43], v86
	v_mfma_f32_16x16x16_bf16 a[4:7], v[46:47], v[4:5], a[4:7]
	v_cvt_pk_f32_fp8_sdwa v[38:39], v86 src0_sel:WORD_1
	v_perm_b32 v36, v35, v34, s34
	v_cvt_pk_f32_fp8_e32 v[34:35], v89
	v_cvt_pk_f32_fp8_sdwa v[44:45], v87 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[74:75], v92
	v_mfma_f32_16x16x16_bf16 a[0:3], v[80:81], v[2:3], a[0:3]
	v_or_b32_sdwa v95, v84, v85 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_pk_f32_fp8_sdwa v[76:77], v94 src0_sel:WORD_1
	v_perm_b32 v37, v33, v32, s34
	v_perm_b32 v32, v43, v42, s34
	v_cvt_pk_f32_fp8_sdwa v[42:43], v92 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_sdwa v[78:79], v95 src0_sel:WORD_1
	v_mfma_f32_16x16x16_bf16 a[4:7], v[82:83], v[2:3], a[4:7]
	v_perm_b32 v33, v39, v38, s34
	v_perm_b32 v38, v35, v34, s34
	v_perm_b32 v35, v45, v44, s34
	v_perm_b32 v44, v75, v74, s34
	v_accvgpr_read_b32 v74, a0
	v_accvgpr_read_b32 v75, a1
	v_perm_b32 v47, v77, v76, s34
	v_accvgpr_read_b32 v76, a2
	v_accvgpr_read_b32 v77, a3
	v_mul_f32_e32 v75, s13, v75
	v_mul_f32_e32 v74, s13, v74
	v_perm_b32 v45, v43, v42, s34
	v_perm_b32 v43, v79, v78, s34
	v_accvgpr_read_b32 v78, a4
	v_accvgpr_read_b32 v79, a5
	v_mul_f32_e32 v76, s13, v76
	v_mul_f32_e32 v77, s13, v77
	v_cndmask_b32_e32 v74, v66, v74, vcc
	v_cndmask_b32_e64 v75, v66, v75, s[0:1]
	v_accvgpr_read_b32 v80, a6
	v_accvgpr_read_b32 v81, a7
	v_mul_f32_e32 v78, s13, v78
	v_mul_f32_e32 v79, s13, v79
	v_cndmask_b32_e64 v76, v66, v76, s[2:3]
	v_cndmask_b32_e64 v77, v66, v77, s[10:11]
	v_max_f32_e32 v82, v74, v75
	v_mul_f32_e32 v80, s13, v80
	v_mul_f32_e32 v81, s13, v81
	v_cndmask_b32_e64 v78, v66, v78, s[20:21]
	v_cndmask_b32_e64 v79, v66, v79, s[14:15]
	v_max3_f32 v82, v82, v76, v77
	v_cndmask_b32_e64 v80, v66, v80, s[16:17]
	v_cndmask_b32_e64 v81, v66, v81, s[18:19]
	v_max3_f32 v82, v82, v78, v79
	v_max3_f32 v82, v82, v80, v81
	ds_bpermute_b32 v83, v60, v82
	v_cvt_pk_f32_fp8_sdwa v[40:41], v89 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[84:85], v87
	v_cvt_pk_f32_fp8_e32 v[88:89], v95
	v_cvt_pk_f32_fp8_e32 v[86:87], v93
	s_waitcnt lgkmcnt(0)
	v_max_f32_e32 v83, v83, v83
	v_max_f32_e32 v82, v82, v83
	ds_swizzle_b32 v83, v82 offset:swizzle(SWAP,16)
	v_perm_b32 v34, v85, v84, s34
	v_cvt_pk_f32_fp8_e32 v[84:85], v94
	v_perm_b32 v42, v89, v88, s34
	v_perm_b32 v39, v41, v40, s34
	s_waitcnt lgkmcnt(0)
	v_max_f32_e32 v83, v83, v83
	v_max_f32_e32 v82, v82, v83
	v_max_f32_e32 v73, v73, v82
	v_max_f32_e32 v49, v49, v82
	v_sub_f32_e32 v48, v48, v73
	v_sub_f32_e32 v79, v79, v73
	v_sub_f32_e32 v88, v63, v49
	v_mov_b32_e32 v63, v49
	v_mul_f32_e32 v49, 0x3fb8aa3b, v48
	v_cvt_pk_f32_fp8_sdwa v[40:41], v93 src0_sel:WORD_1
	v_cmp_gt_f32_e64 s[20:21], s35, v49
	v_mul_f32_e32 v49, 0x3fb8aa3b, v79
	v_cmp_gt_f32_e64 s[14:15], s35, v49
	v_cndmask_b32_e64 v49, 0, v67, s[20:21]
	v_fmac_f32_e32 v49, 0x3fb8aa3b, v48
	v_perm_b32 v46, v85, v84, s34
	v_sub_f32_e32 v84, v75, v73
	v_exp_f32_e32 v48, v49
	v_perm_b32 v41, v41, v40, s34
	v_perm_b32 v40, v87, v86, s34
	v_sub_f32_e32 v87, v74, v73
	v_sub_f32_e32 v80, v80, v73
	v_mul_f32_e32 v74, 0x3fb8aa3b, v84
	v_cmp_gt_f32_e64 s[22:23], s35, v74
	v_mul_f32_e32 v74, 0x3fb8aa3b, v80
	v_max_f32_e32 v83, v90, v82
	v_max_f32_e32 v82, v91, v82
	v_sub_f32_e32 v85, v76, v73
	v_sub_f32_e32 v86, v77, v73
	v_cmp_gt_f32_e64 s[18:19], s35, v74
	v_cndmask_b32_e64 v74, 0, v68, s[20:21]
	v_sub_f32_e32 v78, v78, v73
	v_sub_f32_e32 v89, v71, v83
	v_sub_f32_e32 v90, v72, v82
	v_mul_f32_e32 v75, 0x3fb8aa3b, v85
	v_mul_f32_e32 v76, 0x3fb8aa3b, v86
	v_mul_f32_e32 v77, 0x3fb8aa3b, v87
	v_ldexp_f32 v49, v48, v74
	v_mov_b32_e32 v72, v82
	v_mul_f32_e32 v82, 0x3fb8aa3b, v78
	v_cmp_gt_f32_e64 s[24:25], s35, v75
	v_cmp_gt_f32_e64 s[26:27], s35, v76
	v_mul_f32_e32 v76, 0x3fb8aa3b, v89
	v_cmp_gt_f32_e64 s[28:29], s35, v77
	v_mul_f32_e32 v77, 0x3fb8aa3b, v90
	v_mov_b32_e32 v48, v49
	v_cmp_gt_f32_e64 s[0:1], s35, v76
	v_cmp_gt_f32_e32 vcc, s35, v77
	v_cmp_gt_f32_e64 s[16:17], s35, v82
	v_pk_mul_f32 v[76:77], v[12:13], v[48:49] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[18:19], v[48:49] op_sel_hi:[1,0]
	v_pk_mul_f32 v[18:19], v[20:21], v[48:49] op_sel_hi:[1,0]
	v_cndmask_b32_e64 v21, 0, v67, s[24:25]
	v_sub_f32_e32 v81, v81, v73
	v_mul_f32_e32 v75, 0x3fb8aa3b, v88
	v_fmac_f32_e32 v21, 0x3fb8aa3b, v85
	v_cndmask_b32_e64 v85, 0, v67, s[16:17]
	v_cmp_gt_f32_e64 s[2:3], s35, v75
	v_mul_f32_e32 v75, 0x3fb8aa3b, v81
	v_fmac_f32_e32 v85, 0x3fb8aa3b, v78
	v_cndmask_b32_e64 v78, 0, v67, s[14:15]
	v_cmp_gt_f32_e64 s[10:11], s35, v75
	v_fmac_f32_e32 v78, 0x3fb8aa3b, v79
	v_cndmask_b32_e64 v79, 0, v67, s[18:19]
	v_cndmask_b32_e64 v82, 0, v67, s[28:29]
	v_pk_mul_f32 v[74:75], v[14:15], v[48:49] op_sel_hi:[1,0]
	v_pk_mul_f32 v[14:15], v[16:17], v[48:49] op_sel_hi:[1,0]
	v_pk_mul_f32 v[16:17], v[24:25], v[48:49] op_sel_hi:[1,0]
	v_pk_mul_f32 v[24:25], v[28:29], v[48:49] op_sel_hi:[1,0]
	v_cndmask_b32_e64 v20, 0, v67, s[22:23]
	v_cndmask_b32_e64 v28, 0, v67, s[26:27]
	v_fmac_f32_e32 v79, 0x3fb8aa3b, v80
	v_cndmask_b32_e64 v80, 0, v67, s[10:11]
	v_fmac_f32_e32 v82, 0x3fb8aa3b, v87
	v_fmac_f32_e32 v20, 0x3fb8aa3b, v84
	v_fmac_f32_e32 v28, 0x3fb8aa3b, v86
	v_fmac_f32_e32 v80, 0x3fb8aa3b, v81
	v_cndmask_b32_e64 v81, 0, v67, s[2:3]
	v_fmac_f32_e32 v81, 0x3fb8aa3b, v88
	v_exp_f32_e32 v82, v82
	v_exp_f32_e32 v20, v20
	v_exp_f32_e32 v21, v21
	v_exp_f32_e32 v28, v28
	v_exp_f32_e32 v79, v79
	v_exp_f32_e32 v80, v80
	v_exp_f32_e32 v81, v81
	v_exp_f32_e32 v85, v85
	v_mov_b32_e32 v71, v83
	v_pk_mul_f32 v[26:27], v[26:27], v[48:49] op_sel_hi:[1,0]
	v_cndmask_b32_e64 v29, 0, v68, s[28:29]
	v_cndmask_b32_e64 v48, 0, v68, s[22:23]
	v_cndmask_b32_e64 v83, 0, v68, s[24:25]
	v_cndmask_b32_e64 v84, 0, v68, s[26:27]
	v_exp_f32_e32 v78, v78
	v_ldexp_f32 v29, v82, v29
	v_ldexp_f32 v48, v20, v48
	v_cndmask_b32_e64 v20, 0, v68, s[18:19]
	v_ldexp_f32 v21, v21, v83
	v_cndmask_b32_e64 v83, 0, v68, s[10:11]
	v_ldexp_f32 v28, v28, v84
	v_cndmask_b32_e64 v84, 0, v68, s[2:3]
	v_accvgpr_write_b32 a0, v74
	v_cndmask_b32_e64 v88, 0, v68, s[16:17]
	v_ldexp_f32 v79, v79, v20
	v_ldexp_f32 v80, v80, v83
	v_ldexp_f32 v20, v81, v84
	v_bfe_u32 v81, v48, 16, 1
	v_bfe_u32 v83, v29, 16, 1
	v_accvgpr_write_b32 a1, v75
	v_accvgpr_write_b32 a2, v76
	v_accvgpr_write_b32 a3, v77
	v_bfe_u32 v74, v28, 16, 1
	v_bfe_u32 v75, v21, 16, 1
	v_cndmask_b32_e64 v86, 0, v67, s[0:1]
	v_cndmask_b32_e64 v82, 0, v68, s[14:15]
	v_ldexp_f32 v85, v85, v88
	v_cndmask_b32_e64 v88, 0, v68, s[0:1]
	v_cmp_o_f32_e64 s[0:1], v29, v29
	v_cmp_o_f32_e64 s[2:3], v48, v48
	v_add_f32_e32 v76, v29, v48
	v_add3_u32 v48, v48, v81, s38
	v_add3_u32 v29, v29, v83, s38
	v_add3_u32 v75, v21, v75, s38
	v_add3_u32 v74, v28, v74, s38
	v_accvgpr_write_b32 a4, v12
	v_cndmask_b32_e32 v87, 0, v67, vcc
	v_ldexp_f32 v78, v78, v82
	v_cndmask_b32_e32 v82, 0, v68, vcc
	v_cmp_o_f32_e32 vcc, v28, v28
	v_cmp_o_f32_e64 s[10:11], v21, v21
	v_accvgpr_write_b32 a5, v13
	v_accvgpr_write_b32 a6, v14
	v_accvgpr_write_b32 a7, v15
	v_lshrrev_b32_e32 v12, 16, v75
	v_lshrrev_b32_e32 v13, 16, v74
	v_lshrrev_b32_e32 v14, 16, v29
	v_lshrrev_b32_e32 v15, 16, v48
	v_add_f32_e32 v21, v21, v76
	v_cndmask_b32_e64 v12, v69, v12, s[10:11]
	v_cndmask_b32_e32 v13, v69, v13, vcc
	v_cndmask_b32_e64 v14, v69, v14, s[0:1]
	v_cndmask_b32_e64 v15, v69, v15, s[2:3]
	v_perm_b32 v13, v13, v12, s39
	v_perm_b32 v12, v15, v14, s39
	v_add_f32_e32 v14, v28, v21
	v_bfe_u32 v77, v79, 16, 1
	v_bfe_u32 v81, v80, 16, 1
	v_add_f32_e32 v14, v85, v14
	v_add3_u32 v81, v80, v81, s38
	v_add3_u32 v77, v79, v77, s38
	v_accvgpr_write_b32 a8, v16
	v_add_f32_e32 v14, v78, v14
	v_cmp_o_f32_e64 s[14:15], v79, v79
	v_cmp_o_f32_e64 s[16:17], v80, v80
	v_accvgpr_write_b32 a9, v17
	v_accvgpr_write_b32 a10, v18
	v_accvgpr_write_b32 a11, v19
	v_accvgpr_write_b32 a12, v24
	v_lshrrev_b32_e32 v15, 16, v77
	v_lshrrev_b32_e32 v16, 16, v81
	v_add_f32_e32 v14, v79, v14
	v_accvgpr_write_b32 a13, v25
	v_accvgpr_write_b32 a14, v26
	v_accvgpr_write_b32 a15, v27
	v_cndmask_b32_e64 v15, v69, v15, s[14:15]
	v_cndmask_b32_e64 v16, v69, v16, s[16:17]
	v_add_f32_e32 v14, v80, v14
	v_mfma_f32_16x16x16_bf16 a[0:3], v[36:37], v[12:13], a[0:3]
	v_bfe_u32 v83, v85, 16, 1
	v_bfe_u32 v76, v78, 16, 1
	v_add3_u32 v76, v78, v76, s38
	v_mfma_f32_16x16x16_bf16 a[4:7], v[38:39], v[12:13], a[4:7]
	v_add3_u32 v83, v85, v83, s38
	v_fmac_f32_e32 v86, 0x3fb8aa3b, v89
	v_fmac_f32_e32 v87, 0x3fb8aa3b, v90
	v_mfma_f32_16x16x16_bf16 a[16:19], v[44:45], v[12:13], a[8:11]
	v_cmp_o_f32_e64 s[18:19], v85, v85
	v_cmp_o_f32_e64 s[20:21], v78, v78
	v_lshrrev_b32_e32 v17, 16, v83
	v_mfma_f32_16x16x16_bf16 a[20:23], v[46:47], v[12:13], a[12:15]
	v_perm_b32 v13, v16, v15, s39
	ds_bpermute_b32 v15, v60, v14
	v_lshrrev_b32_e32 v18, 16, v76
	v_exp_f32_e32 v86, v86
	v_exp_f32_e32 v87, v87
	v_cndmask_b32_e64 v17, v69, v17, s[18:19]
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v14, v14, v15
	ds_swizzle_b32 v15, v14 offset:swizzle(SWAP,16)
	v_cndmask_b32_e64 v12, v69, v18, s[20:21]
	v_perm_b32 v12, v12, v17, s39
	v_ldexp_f32 v21, v86, v88
	v_ldexp_f32 v48, v87, v82
	v_mfma_f32_16x16x16_bf16 a[8:11], v[32:33], v[12:13], a[0:3]
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v59, v[22:23], v[30:31] offset1:4
	v_mfma_f32_16x16x16_bf16 a[12:15], v[34:35], v[12:13], a[4:7]
	v_mfma_f32_16x16x16_bf16 a[4:7], v[40:41], v[12:13], a[16:19]
	v_mfma_f32_16x16x16_bf16 a[0:3], v[42:43], v[12:13], a[20:23]
	v_add_f32_e32 v12, v14, v15
	v_pk_fma_f32 v[10:11], v[10:11], v[20:21], v[12:13] op_sel_hi:[1,1,0]
	v_pk_fma_f32 v[0:1], v[0:1], v[48:49], v[12:13] op_sel_hi:[1,1,0]
	s_cbranch_scc1 .LBB0_7
	v_mov_b32_e32 v26, v58
	s_branch .LBB0_10
.LBB0_9:
	v_mov_b32_e32 v73, 0xff800000
	v_mov_b32_e32 v1, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a12, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a15, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a3, 0
.LBB0_10:
	s_add_i32 s2, s31, 31
	s_cmp_gt_i32 s2, 31
	v_accvgpr_read_b32 v24, a8
	v_accvgpr_read_b32 v25, a9
	v_accvgpr_read_b32 v22, a10
	v_accvgpr_read_b32 v23, a11
	v_accvgpr_read_b32 v20, a12
	v_accvgpr_read_b32 v21, a13
	v_accvgpr_read_b32 v18, a14
	v_accvgpr_read_b32 v19, a15
	v_accvgpr_read_b32 v16, a4
	v_accvgpr_read_b32 v17, a5
	v_accvgpr_read_b32 v14, a6
	v_accvgpr_read_b32 v15, a7
	v_accvgpr_read_b32 v12, a0
	v_accvgpr_read_b32 v13, a1
	v_accvgpr_read_b32 v10, a2
	v_accvgpr_read_b32 v11, a3
	s_cselect_b64 s[0:1], -1, 0
	s_cmp_lt_i32 s2, 32
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a3, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a0, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_cbranch_scc1 .LBB0_12
	v_add3_u32 v0, 0, v57, v52
	v_add_u32_e32 v27, 0x400, v0
	ds_read2_b32 v[28:29], v27 offset0:8 offset1:12
	ds_read2_b32 v[30:31], v27 offset1:4
	ds_read2_b32 v[32:33], v0 offset0:8 offset1:12
	ds_read2_b32 v[34:35], v0 offset1:4
	s_mov_b32 s3, 0x7060302
	s_waitcnt lgkmcnt(3)
	v_cvt_pk_f32_fp8_sdwa v[36:37], v28 src0_sel:WORD_1
	s_waitcnt lgkmcnt(2)
	v_cvt_pk_f32_fp8_sdwa v[40:41], v30 src0_sel:WORD_1
	s_waitcnt lgkmcnt(1)
	v_cvt_pk_f32_fp8_sdwa v[42:43], v33 src0_sel:WORD_1
	s_waitcnt lgkmcnt(0)
	v_cvt_pk_f32_fp8_sdwa v[46:47], v34 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[48:49], v34
	v_cvt_pk_f32_fp8_sdwa v[44:45], v35 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[34:35], v35
	v_perm_b32 v47, v47, v46, s3
	v_perm_b32 v46, v49, v48, s3
	v_perm_b32 v45, v45, v44, s3
	v_perm_b32 v44, v35, v34, s3
	v_cvt_pk_f32_fp8_sdwa v[48:49], v32 src0_sel:WORD_1
	v_mfma_f32_16x16x16_bf16 a[0:3], v[46:47], v[8:9], 0
	v_cvt_pk_f32_fp8_e32 v[56:57], v32
	v_cvt_pk_f32_fp8_e32 v[32:33], v33
	v_cvt_pk_f32_fp8_sdwa v[38:39], v31 src0_sel:WORD_1
	v_mfma_f32_16x16x16_bf16 a[0:3], v[44:45], v[6:7], a[0:3]
	v_cvt_pk_f32_fp8_e32 v[44:45], v30
	v_perm_b32 v35, v49, v48, s3
	v_perm_b32 v34, v57, v56, s3
	v_perm_b32 v43, v43, v42, s3
	v_perm_b32 v42, v33, v32, s3
	v_cvt_pk_f32_fp8_e32 v[30:31], v31
	v_perm_b32 v33, v41, v40, s3
	v_perm_b32 v32, v45, v44, s3
	v_perm_b32 v39, v39, v38, s3
	v_perm_b32 v38, v31, v30, s3
	v_mfma_f32_16x16x16_bf16 a[0:3], v[34:35], v[4:5], a[0:3]
	v_cvt_pk_f32_fp8_e32 v[34:35], v28
	v_perm_b32 v31, v37, v36, s3
	v_perm_b32 v30, v35, v34, s3
	v_mfma_f32_16x16x16_bf16 a[4:7], v[32:33], v[8:9], 0
	v_cvt_pk_f32_fp8_sdwa v[8:9], v29 src0_sel:WORD_1
	v_perm_b32 v9, v9, v8, s3
	v_mfma_f32_16x16x16_bf16 a[4:7], v[38:39], v[6:7], a[4:7]
	v_cvt_pk_f32_fp8_e32 v[6:7], v29
	v_perm_b32 v8, v7, v6, s3
	v_mfma_f32_16x16x16_bf16 a[4:7], v[30:31], v[4:5], a[4:7]
	v_mfma_f32_16x16x16_bf16 a[0:3], v[42:43], v[2:3], a[0:3]
	v_mfma_f32_16x16x16_bf16 a[4:7], v[8:9], v[2:3], a[4:7]
.LBB0_12:
	s_ashr_i32 s3, s2, 31
	s_lshr_b32 s3, s3, 27
	s_add_i32 s2, s2, s3
	s_ashr_i32 s2, s2, 5
	s_max_i32 s2, s2, 1
	s_lshl_b32 s2, s2, 5
	s_sub_i32 s2, s2, 32
	v_accvgpr_read_b32 v9, a0
	v_or_b32_e32 v27, s2, v52
	v_accvgpr_read_b32 v8, a1
	v_mul_f32_e32 v9, s13, v9
	v_or_b32_e32 v28, 1, v27
	v_mov_b32_e32 v35, 0xff800000
	v_cmp_le_i32_e32 vcc, v27, v50
	v_accvgpr_read_b32 v7, a2
	v_mul_f32_e32 v8, s13, v8
	v_or_b32_e32 v29, 2, v27
	v_cndmask_b32_e32 v9, v35, v9, vcc
	v_cmp_le_i32_e32 vcc, v28, v50
	v_accvgpr_read_b32 v6, a3
	v_or_b32_e32 v2, 16, v52
	v_mul_f32_e32 v7, s13, v7
	v_or_b32_e32 v30, 3, v27
	v_cndmask_b32_e32 v8, v35, v8, vcc
	v_cmp_le_i32_e32 vcc, v29, v50
	v_accvgpr_read_b32 v5, a4
	v_mul_f32_e32 v6, s13, v6
	v_or_b32_e32 v31, s2, v2
	v_cndmask_b32_e32 v7, v35, v7, vcc
	v_cmp_le_i32_e32 vcc, v30, v50
	v_accvgpr_read_b32 v4, a5
	v_mul_f32_e32 v5, s13, v5
	v_or_b32_e32 v32, 17, v27
	v_cndmask_b32_e32 v6, v35, v6, vcc
	v_cmp_le_i32_e32 vcc, v31, v50
	v_accvgpr_read_b32 v3, a6
	v_mul_f32_e32 v4, s13, v4
	v_or_b32_e32 v33, 18, v27
	v_cndmask_b32_e32 v5, v35, v5, vcc
	v_cmp_le_i32_e32 vcc, v32, v50
	v_accvgpr_read_b32 v0, a7
	v_mul_f32_e32 v3, s13, v3
	v_or_b32_e32 v34, 19, v27
	v_cndmask_b32_e32 v4, v35, v4, vcc
	v_cmp_le_i32_e32 vcc, v33, v50
	v_max_f32_e32 v27, v9, v8
	v_mul_f32_e32 v0, s13, v0
	v_cndmask_b32_e32 v3, v35, v3, vcc
	v_cmp_le_i32_e32 vcc, v34, v50
	v_max3_f32 v27, v27, v7, v6
	v_max3_f32 v27, v27, v5, v4
	v_cndmask_b32_e32 v0, v35, v0, vcc
	v_max3_f32 v27, v27, v3, v0
	v_xor_b32_e32 v30, 0x80, v54
	ds_bpermute_b32 v28, v30, v27
	s_mov_b32 s4, 0xc2fc0000
	v_mov_b32_e32 v32, 0x42800000
	v_not_b32_e32 v33, 63
	s_waitcnt lgkmcnt(0)
	v_max_f32_e32 v28, v28, v28
	v_max_f32_e32 v27, v27, v28
	ds_swizzle_b32 v28, v27 offset:swizzle(SWAP,16)
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v31, v73, v27, v28
	v_sub_f32_e32 v9, v9, v31
	v_sub_f32_e32 v8, v8, v31
	v_sub_f32_e32 v28, v5, v31
	v_mul_f32_e32 v5, 0x3fb8aa3b, v9
	v_sub_f32_e32 v27, v6, v31
	v_cmp_gt_f32_e32 vcc, s4, v5
	v_mul_f32_e32 v6, 0x3fb8aa3b, v8
	v_cmp_gt_f32_e64 s[2:3], s4, v6
	v_cndmask_b32_e32 v5, 0, v32, vcc
	v_fmac_f32_e32 v5, 0x3fb8aa3b, v9
	v_cndmask_b32_e64 v6, 0, v32, s[2:3]
	v_exp_f32_e32 v5, v5
	v_fmac_f32_e32 v6, 0x3fb8aa3b, v8
	v_exp_f32_e32 v6, v6
	v_cndmask_b32_e32 v8, 0, v33, vcc
	v_sub_f32_e32 v7, v7, v31
	v_ldexp_f32 v5, v5, v8
	v_cndmask_b32_e64 v8, 0, v33, s[2:3]
	v_ldexp_f32 v6, v6, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v7
	v_cmp_gt_f32_e32 vcc, s4, v8
	v_sub_f32_e32 v4, v4, v31
	v_sub_f32_e32 v3, v3, v31
	v_cndmask_b32_e32 v8, 0, v32, vcc
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v7
	v_exp_f32_e32 v7, v8
	v_mul_f32_e32 v8, 0x3fb8aa3b, v27
	v_cmp_gt_f32_e64 s[2:3], s4, v8
	v_cndmask_b32_e32 v9, 0, v33, vcc
	v_ldexp_f32 v9, v7, v9
	v_cndmask_b32_e64 v8, 0, v32, s[2:3]
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v27
	v_exp_f32_e32 v8, v8
	v_cndmask_b32_e64 v7, 0, v33, s[2:3]
	v_sub_f32_e32 v0, v0, v31
	v_ldexp_f32 v27, v8, v7
	v_mul_f32_e32 v7, 0x3fb8aa3b, v28
	v_cmp_gt_f32_e32 vcc, s4, v7
	v_mul_f32_e32 v8, 0x3fb8aa3b, v4
	v_cmp_gt_f32_e64 s[2:3], s4, v8
	v_cndmask_b32_e32 v7, 0, v32, vcc
	v_fmac_f32_e32 v7, 0x3fb8aa3b, v28
	v_cndmask_b32_e64 v8, 0, v32, s[2:3]
	v_exp_f32_e32 v7, v7
	v_fmac_f32_e32 v8, 0x3fb8aa3b, v4
	v_exp_f32_e32 v4, v8
	v_cndmask_b32_e32 v8, 0, v33, vcc
	v_ldexp_f32 v7, v7, v8
	v_cndmask_b32_e64 v8, 0, v33, s[2:3]
	v_ldexp_f32 v8, v4, v8
	v_mul_f32_e32 v4, 0x3fb8aa3b, v3
	v_cmp_gt_f32_e32 vcc, s4, v4
	s_nop 1
	v_cndmask_b32_e32 v4, 0, v32, vcc
	v_fmac_f32_e32 v4, 0x3fb8aa3b, v3
	v_exp_f32_e32 v3, v4
	v_mul_f32_e32 v4, 0x3fb8aa3b, v0
	v_cmp_gt_f32_e64 s[2:3], s4, v4
	s_nop 1
	v_cndmask_b32_e64 v4, 0, v32, s[2:3]
	v_fmac_f32_e32 v4, 0x3fb8aa3b, v0
	v_exp_f32_e32 v0, v4
	v_cndmask_b32_e32 v4, 0, v33, vcc
	v_ldexp_f32 v28, v3, v4
	v_add_f32_e32 v4, v5, v6
	v_add_f32_e32 v4, v9, v4
	v_add_f32_e32 v4, v27, v4
	v_add_f32_e32 v4, v7, v4
	v_cndmask_b32_e64 v3, 0, v33, s[2:3]
	v_add_f32_e32 v4, v8, v4
	v_ldexp_f32 v29, v0, v3
	v_add_f32_e32 v4, v28, v4
	v_add_f32_e32 v4, v29, v4
	v_sub_f32_e32 v0, v73, v31
	ds_bpermute_b32 v30, v30, v4
	v_mul_f32_e32 v3, 0x3fb8aa3b, v0
	v_cmp_gt_f32_e32 vcc, s4, v3
	s_nop 1
	v_cndmask_b32_e32 v3, 0, v32, vcc
	v_fmac_f32_e32 v3, 0x3fb8aa3b, v0
	v_exp_f32_e32 v0, v3
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v3, v4, v30
	ds_swizzle_b32 v4, v3 offset:swizzle(SWAP,16)
	v_cndmask_b32_e32 v31, 0, v33, vcc
	s_andn2_b64 vcc, exec, s[0:1]
	v_ldexp_f32 v0, v0, v31
	s_cbranch_vccnz .LBB0_14
	v_add3_u32 v26, 0, v26, v53
	ds_read_u8 v30, v26 offset:2048
	ds_read_u8 v38, v26 offset:2064
	ds_read_u8 v46, v26 offset:2080
	ds_read_u8 v53, v26 offset:2096
	ds_read_u8 v31, v26 offset:2112
	ds_read_u8 v39, v26 offset:2128
	ds_read_u8 v47, v26 offset:2144
	ds_read_u8 v58, v26 offset:2160
	ds_read_u8 v32, v26 offset:2176
	ds_read_u8 v33, v26 offset:2240
	ds_read_u8 v34, v26 offset:2192
	ds_read_u8 v35, v26 offset:2256
	ds_read_u8 v36, v26 offset:2208
	ds_read_u8 v37, v26 offset:2272
	ds_read_u8 v40, v26 offset:2288
	ds_read_u8 v41, v26 offset:2224
	ds_read_u8 v42, v26 offset:3072
	ds_read_u8 v43, v26 offset:3136
	ds_read_u8 v44, v26 offset:3088
	ds_read_u8 v45, v26 offset:3152
	ds_read_u8 v54, v26 offset:3104
	ds_read_u8 v55, v26 offset:3168
	ds_read_u8 v62, v26 offset:3184
	ds_read_u8 v63, v26 offset:3120
	ds_read_u8 v48, v26 offset:3200
	ds_read_u8 v49, v26 offset:3264
	ds_read_u8 v56, v26 offset:3216
	ds_read_u8 v57, v26 offset:3280
	ds_read_u8 v59, v26 offset:3232
	ds_read_u8 v60, v26 offset:3296
	ds_read_u8 v61, v26 offset:3312
	ds_read_u8 v26, v26 offset:3248
	s_waitcnt lgkmcnt(14)
	v_lshlrev_b16_e32 v33, 8, v33
	v_or_b32_sdwa v32, v32, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(6)
	v_lshlrev_b16_e32 v33, 8, v49
	v_or_b32_sdwa v48, v48, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v33, 8, v35
	v_or_b32_sdwa v49, v34, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(4)
	v_lshlrev_b16_e32 v33, 8, v57
	v_or_b32_sdwa v56, v56, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v33, 8, v37
	v_or_b32_sdwa v57, v36, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(2)
	v_lshlrev_b16_e32 v33, 8, v60
	v_or_b32_sdwa v59, v59, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_lshlrev_b16_e32 v33, 8, v40
	v_lshlrev_b16_e32 v34, 8, v43
	v_lshlrev_b16_e32 v58, 8, v58
	v_or_b32_sdwa v60, v41, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_or_b32_e32 v34, v42, v34
	v_lshlrev_b16_e32 v42, 8, v45
	v_lshlrev_b16_e32 v55, 8, v55
	v_or_b32_e32 v53, v53, v58
	v_or_b32_e32 v42, v44, v42
	v_or_b32_e32 v54, v54, v55
	v_or_b32_sdwa v53, v53, v60 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	s_waitcnt lgkmcnt(1)
	v_lshlrev_b16_e32 v33, 8, v61
	v_or_b32_sdwa v44, v42, v56 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v56, v54, v59 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_pk_f32_fp8_e32 v[58:59], v53
	v_cvt_pk_f32_fp8_sdwa v[60:61], v53 src0_sel:WORD_1
	v_lshlrev_b16_e32 v53, 8, v62
	s_waitcnt lgkmcnt(0)
	v_or_b32_sdwa v26, v26, v33 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	v_or_b32_e32 v53, v63, v53
	v_or_b32_sdwa v26, v53, v26 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_pk_f32_fp8_e32 v[62:63], v26
	v_cvt_pk_f32_fp8_sdwa v[64:65], v26 src0_sel:WORD_1
	v_bfe_u32 v26, v9, 16, 1
	s_movk_i32 s2, 0x7fff
	v_bfe_u32 v53, v27, 16, 1
	v_add3_u32 v26, v9, v26, s2
	v_bfe_u32 v66, v5, 16, 1
	v_add3_u32 v53, v27, v53, s2
	v_lshrrev_b32_e32 v26, 16, v26
	v_mov_b32_e32 v68, 0x7fff
	v_cmp_o_f32_e32 vcc, v9, v9
	v_bfe_u32 v67, v6, 16, 1
	v_add3_u32 v66, v5, v66, s2
	v_lshrrev_b32_e32 v53, 16, v53
	v_cndmask_b32_e32 v9, v68, v26, vcc
	v_cmp_o_f32_e32 vcc, v27, v27
	v_add3_u32 v67, v6, v67, s2
	v_lshrrev_b32_e32 v66, 16, v66
	v_cndmask_b32_e32 v26, v68, v53, vcc
	v_cmp_o_f32_e32 vcc, v5, v5
	v_lshlrev_b16_e32 v31, 8, v31
	v_lshrrev_b32_e32 v67, 16, v67
	v_cndmask_b32_e32 v5, v68, v66, vcc
	v_cmp_o_f32_e32 vcc, v6, v6
	v_or_b32_e32 v30, v30, v31
	s_mov_b32 s3, 0x5040100
	v_cndmask_b32_e32 v6, v68, v67, vcc
	v_or_b32_sdwa v32, v30, v32 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_perm_b32 v27, v26, v9, s3
	v_perm_b32 v26, v6, v5, s3
	v_bfe_u32 v5, v28, 16, 1
	v_cvt_pk_f32_fp8_e32 v[30:31], v32
	v_cvt_pk_f32_fp8_sdwa v[32:33], v32 src0_sel:WORD_1
	v_bfe_u32 v6, v29, 16, 1
	v_add3_u32 v5, v28, v5, s2
	v_lshlrev_b16_e32 v39, 8, v39
	v_bfe_u32 v9, v7, 16, 1
	v_add3_u32 v6, v29, v6, s2
	v_lshrrev_b32_e32 v5, 16, v5
	v_cmp_o_f32_e32 vcc, v28, v28
	v_or_b32_e32 v38, v38, v39
	v_bfe_u32 v53, v8, 16, 1
	v_add3_u32 v9, v7, v9, s2
	v_lshrrev_b32_e32 v6, 16, v6
	v_cndmask_b32_e32 v5, v68, v5, vcc
	v_cmp_o_f32_e32 vcc, v29, v29
	v_or_b32_sdwa v36, v34, v48 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_or_b32_sdwa v40, v38, v49 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_add3_u32 v53, v8, v53, s2
	v_lshrrev_b32_e32 v9, 16, v9
	v_cndmask_b32_e32 v6, v68, v6, vcc
	v_cmp_o_f32_e32 vcc, v7, v7
	s_mov_b32 s2, 0x7060302
	v_cvt_pk_f32_fp8_e32 v[34:35], v36
	v_cvt_pk_f32_fp8_sdwa v[36:37], v36 src0_sel:WORD_1
	v_cvt_pk_f32_fp8_e32 v[38:39], v40
	v_cvt_pk_f32_fp8_sdwa v[40:41], v40 src0_sel:WORD_1
	v_lshrrev_b32_e32 v53, 16, v53
	v_perm_b32 v29, v6, v5, s3
	v_cndmask_b32_e32 v5, v68, v9, vcc
	v_cmp_o_f32_e32 vcc, v8, v8
	v_perm_b32 v33, v33, v32, s2
	v_perm_b32 v32, v31, v30, s2
	v_cndmask_b32_e32 v6, v68, v53, vcc
	v_perm_b32 v28, v6, v5, s3
	v_pk_mul_f32 v[6:7], v[24:25], v[0:1] op_sel_hi:[1,0]
	v_lshlrev_b16_e32 v47, 8, v47
	v_pk_mul_f32 v[8:9], v[22:23], v[0:1] op_sel_hi:[1,0]
	v_cvt_pk_f32_fp8_e32 v[42:43], v44
	v_accvgpr_write_b32 a0, v6
	v_cvt_pk_f32_fp8_sdwa v[44:45], v44 src0_sel:WORD_1
	v_or_b32_e32 v46, v46, v47
	v_perm_b32 v31, v37, v36, s2
	v_perm_b32 v30, v35, v34, s2
	v_perm_b32 v35, v41, v40, s2
	v_perm_b32 v34, v39, v38, s2
	v_accvgpr_write_b32 a1, v7
	v_accvgpr_write_b32 a2, v8
	v_accvgpr_write_b32 a3, v9
	v_or_b32_sdwa v48, v46, v57 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cvt_pk_f32_fp8_e32 v[46:47], v48
	v_mfma_f32_16x16x16_bf16 a[0:3], v[32:33], v[26:27], a[0:3]
	v_cvt_pk_f32_fp8_sdwa v[48:49], v48 src0_sel:WORD_1
	v_pk_mul_f32 v[6:7], v[20:21], v[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[18:19], v[0:1] op_sel_hi:[1,0]
	v_perm_b32 v37, v45, v44, s2
	v_accvgpr_write_b32 a4, v6
	v_perm_b32 v36, v43, v42, s2
	v_accvgpr_write_b32 a5, v7
	v_accvgpr_write_b32 a6, v8
	v_accvgpr_write_b32 a7, v9
	v_mfma_f32_16x16x16_bf16 a[0:3], v[30:31], v[28:29], a[0:3]
	v_cvt_pk_f32_fp8_e32 v[54:55], v56
	v_cvt_pk_f32_fp8_sdwa v[56:57], v56 src0_sel:WORD_1
	v_perm_b32 v39, v49, v48, s2
	v_mfma_f32_16x16x16_bf16 a[4:7], v[34:35], v[26:27], a[4:7]
	v_perm_b32 v38, v47, v46, s2
	v_pk_mul_f32 v[6:7], v[16:17], v[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[14:15], v[0:1] op_sel_hi:[1,0]
	v_accvgpr_read_b32 v23, a3
	v_accvgpr_read_b32 v22, a2
	v_accvgpr_read_b32 v25, a1
	v_accvgpr_read_b32 v24, a0
	v_mfma_f32_16x16x16_bf16 a[0:3], v[36:37], v[28:29], a[4:7]
	v_perm_b32 v41, v57, v56, s2
	v_perm_b32 v40, v55, v54, s2
	v_perm_b32 v43, v61, v60, s2
	v_accvgpr_write_b32 a4, v6
	v_accvgpr_write_b32 a5, v7
	v_accvgpr_write_b32 a6, v8
	v_accvgpr_write_b32 a7, v9
	v_perm_b32 v42, v59, v58, s2
	v_pk_mul_f32 v[6:7], v[12:13], v[0:1] op_sel_hi:[1,0]
	v_mfma_f32_16x16x16_bf16 a[4:7], v[38:39], v[26:27], a[4:7]
	v_accvgpr_read_b32 v19, a3
	v_accvgpr_read_b32 v18, a2
	v_accvgpr_read_b32 v21, a1
	v_accvgpr_read_b32 v20, a0
	v_mfma_f32_16x16x16_bf16 a[0:3], v[40:41], v[28:29], a[4:7]
	v_mul_f32_e64 v8, v10, v0
	v_mul_f32_e64 v9, v11, v0
	v_perm_b32 v33, v65, v64, s2
	v_perm_b32 v32, v63, v62, s2
	v_accvgpr_write_b32 a4, v6
	v_accvgpr_write_b32 a5, v7
	v_accvgpr_write_b32 a6, v8
	v_accvgpr_write_b32 a7, v9
	v_accvgpr_read_b32 v15, a3
	v_accvgpr_read_b32 v14, a2
	v_mfma_f32_16x16x16_bf16 a[4:7], v[42:43], v[26:27], a[4:7]
	v_accvgpr_read_b32 v17, a1
	v_accvgpr_read_b32 v16, a0
	v_mfma_f32_16x16x16_bf16 a[0:3], v[32:33], v[28:29], a[4:7]
	s_nop 6
	v_accvgpr_read_b32 v11, a3
	v_accvgpr_read_b32 v10, a2
	v_accvgpr_read_b32 v13, a1
	v_accvgpr_read_b32 v12, a0
.LBB0_14:
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v3, v3, v4
	v_fmac_f32_e32 v3, v1, v0
	v_cndmask_b32_e64 v0, v1, v3, s[0:1]
	v_div_scale_f32 v3, s[0:1], v0, v0, v25
	v_rcp_f32_e32 v4, v3
	v_lshlrev_b32_e32 v1, 6, v51
	v_or3_b32 v5, v52, v1, s30
	v_or3_b32 v2, v2, v1, s30
	v_or3_b32 v6, s30, v52, v1
	v_fma_f32 v1, -v3, v4, 1.0
	v_fmac_f32_e32 v4, v1, v4
	v_div_scale_f32 v1, vcc, v25, v0, v25
	v_mul_f32_e32 v7, v1, v4
	v_fma_f32 v8, -v3, v7, v1
	v_fmac_f32_e32 v7, v8, v4
	v_fma_f32 v1, -v3, v7, v1
	v_div_scale_f32 v3, s[0:1], v0, v0, v24
	v_rcp_f32_e32 v8, v3
	v_div_fmas_f32 v1, v1, v4, v7
	v_div_fixup_f32 v4, v1, v0, v25
	s_movk_i32 s2, 0x7fff
	v_fma_f32 v1, -v3, v8, 1.0
	v_fmac_f32_e32 v8, v1, v8
	v_div_scale_f32 v1, vcc, v24, v0, v24
	v_mul_f32_e32 v7, v1, v8
	v_fma_f32 v9, -v3, v7, v1
	v_fmac_f32_e32 v7, v9, v8
	v_fma_f32 v1, -v3, v7, v1
	v_div_scale_f32 v3, s[0:1], v0, v0, v23
	v_rcp_f32_e32 v9, v3
	v_div_fmas_f32 v1, v1, v8, v7
	v_div_fixup_f32 v7, v1, v0, v24
	s_mov_b32 s3, 0x5040100
	v_fma_f32 v1, -v3, v9, 1.0
	v_fmac_f32_e32 v9, v1, v9
	v_div_scale_f32 v1, vcc, v23, v0, v23
	v_mul_f32_e32 v8, v1, v9
	v_fma_f32 v24, -v3, v8, v1
	v_fmac_f32_e32 v8, v24, v9
	v_fma_f32 v1, -v3, v8, v1
	v_div_scale_f32 v3, s[0:1], v0, v0, v22
	v_rcp_f32_e32 v24, v3
	v_div_fmas_f32 v1, v1, v9, v8
	v_div_fixup_f32 v1, v1, v0, v23
	s_and_b32 s37, s37, 0xffff
	v_fma_f32 v8, -v3, v24, 1.0
	v_fmac_f32_e32 v24, v8, v24
	v_div_scale_f32 v8, vcc, v22, v0, v22
	v_mul_f32_e32 v9, v8, v24
	v_fma_f32 v23, -v3, v9, v8
	v_fmac_f32_e32 v9, v23, v24
	v_fma_f32 v3, -v3, v9, v8
	v_div_scale_f32 v8, s[0:1], v0, v0, v21
	v_rcp_f32_e32 v23, v8
	v_div_fmas_f32 v3, v3, v24, v9
	v_div_fixup_f32 v3, v3, v0, v22
	s_mov_b32 s39, 0x27000
	v_fma_f32 v9, -v8, v23, 1.0
	v_fmac_f32_e32 v23, v9, v23
	v_div_scale_f32 v9, vcc, v21, v0, v21
	v_mul_f32_e32 v22, v9, v23
	v_fma_f32 v24, -v8, v22, v9
	v_fmac_f32_e32 v22, v24, v23
	v_fma_f32 v8, -v8, v22, v9
	v_div_scale_f32 v9, s[0:1], v0, v0, v20
	v_rcp_f32_e32 v24, v9
	v_div_fmas_f32 v8, v8, v23, v22
	v_div_fixup_f32 v8, v8, v0, v21
	s_mov_b32 s38, 0x7ffffffe
	v_fma_f32 v21, -v9, v24, 1.0
	v_fmac_f32_e32 v24, v21, v24
	v_div_scale_f32 v21, vcc, v20, v0, v20
	v_mul_f32_e32 v22, v21, v24
	v_fma_f32 v23, -v9, v22, v21
	v_fmac_f32_e32 v22, v23, v24
	v_fma_f32 v9, -v9, v22, v21
	v_div_scale_f32 v21, s[0:1], v0, v0, v19
	v_rcp_f32_e32 v23, v21
	v_div_fmas_f32 v9, v9, v24, v22
	v_div_fixup_f32 v9, v9, v0, v20
	v_lshlrev_b32_e32 v2, 1, v2
	v_fma_f32 v20, -v21, v23, 1.0
	v_fmac_f32_e32 v23, v20, v23
	v_div_scale_f32 v20, vcc, v19, v0, v19
	v_mul_f32_e32 v22, v20, v23
	v_fma_f32 v24, -v21, v22, v20
	v_fmac_f32_e32 v22, v24, v23
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v18
	v_rcp_f32_e32 v24, v21
	v_div_fmas_f32 v20, v20, v23, v22
	v_div_fixup_f32 v19, v20, v0, v19
	v_fma_f32 v20, -v21, v24, 1.0
	v_fmac_f32_e32 v24, v20, v24
	v_div_scale_f32 v20, vcc, v18, v0, v18
	v_mul_f32_e32 v22, v20, v24
	v_fma_f32 v23, -v21, v22, v20
	v_fmac_f32_e32 v22, v23, v24
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v17
	v_rcp_f32_e32 v23, v21
	v_div_fmas_f32 v20, v20, v24, v22
	v_div_fixup_f32 v18, v20, v0, v18
	v_fma_f32 v20, -v21, v23, 1.0
	v_fmac_f32_e32 v23, v20, v23
	v_div_scale_f32 v20, vcc, v17, v0, v17
	v_mul_f32_e32 v22, v20, v23
	v_fma_f32 v24, -v21, v22, v20
	v_fmac_f32_e32 v22, v24, v23
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v16
	v_rcp_f32_e32 v24, v21
	v_div_fmas_f32 v20, v20, v23, v22
	v_div_fixup_f32 v17, v20, v0, v17
	v_fma_f32 v20, -v21, v24, 1.0
	v_fmac_f32_e32 v24, v20, v24
	v_div_scale_f32 v20, vcc, v16, v0, v16
	v_mul_f32_e32 v22, v20, v24
	v_fma_f32 v23, -v21, v22, v20
	v_fmac_f32_e32 v22, v23, v24
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v15
	v_rcp_f32_e32 v23, v21
	v_div_fmas_f32 v20, v20, v24, v22
	v_div_fixup_f32 v16, v20, v0, v16
	v_fma_f32 v20, -v21, v23, 1.0
	v_fmac_f32_e32 v23, v20, v23
	v_div_scale_f32 v20, vcc, v15, v0, v15
	v_mul_f32_e32 v22, v20, v23
	v_fma_f32 v24, -v21, v22, v20
	v_fmac_f32_e32 v22, v24, v23
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v14
	v_rcp_f32_e32 v24, v21
	v_div_fmas_f32 v20, v20, v23, v22
	v_div_fixup_f32 v15, v20, v0, v15
	v_fma_f32 v20, -v21, v24, 1.0
	v_fmac_f32_e32 v24, v20, v24
	v_div_scale_f32 v20, vcc, v14, v0, v14
	v_mul_f32_e32 v22, v20, v24
	v_fma_f32 v23, -v21, v22, v20
	v_fmac_f32_e32 v22, v23, v24
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v13
	v_rcp_f32_e32 v23, v21
	v_div_fmas_f32 v20, v20, v24, v22
	v_div_fixup_f32 v14, v20, v0, v14
	v_fma_f32 v20, -v21, v23, 1.0
	v_fmac_f32_e32 v23, v20, v23
	v_div_scale_f32 v20, vcc, v13, v0, v13
	v_mul_f32_e32 v22, v20, v23
	v_fma_f32 v24, -v21, v22, v20
	v_fmac_f32_e32 v22, v24, v23
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v12
	v_rcp_f32_e32 v24, v21
	v_div_fmas_f32 v20, v20, v23, v22
	v_div_fixup_f32 v13, v20, v0, v13
	v_fma_f32 v20, -v21, v24, 1.0
	v_fmac_f32_e32 v24, v20, v24
	v_div_scale_f32 v20, vcc, v12, v0, v12
	v_mul_f32_e32 v22, v20, v24
	v_fma_f32 v23, -v21, v22, v20
	v_fmac_f32_e32 v22, v23, v24
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v11
	v_rcp_f32_e32 v23, v21
	v_div_fmas_f32 v20, v20, v24, v22
	v_div_fixup_f32 v12, v20, v0, v12
	v_fma_f32 v20, -v21, v23, 1.0
	v_fmac_f32_e32 v23, v20, v23
	v_div_scale_f32 v20, vcc, v11, v0, v11
	v_mul_f32_e32 v22, v20, v23
	v_fma_f32 v24, -v21, v22, v20
	v_fmac_f32_e32 v22, v24, v23
	v_fma_f32 v20, -v21, v22, v20
	v_div_scale_f32 v21, s[0:1], v0, v0, v10
	v_rcp_f32_e32 v24, v21
	v_div_fmas_f32 v20, v20, v23, v22
	v_div_fixup_f32 v11, v20, v0, v11
	v_cmp_gt_i32_e64 s[0:1], s12, v50
	v_fma_f32 v20, -v21, v24, 1.0
	v_fmac_f32_e32 v24, v20, v24
	v_div_scale_f32 v20, vcc, v10, v0, v10
	v_mul_f32_e32 v22, v20, v24
	v_fma_f32 v23, -v21, v22, v20
	v_fmac_f32_e32 v22, v23, v24
	v_fma_f32 v20, -v21, v22, v20
	v_div_fmas_f32 v20, v20, v24, v22
	v_div_fixup_f32 v10, v20, v0, v10
	v_bfe_u32 v0, v3, 16, 1
	v_bfe_u32 v20, v1, 16, 1
	v_add3_u32 v0, v3, v0, s2
	v_bfe_u32 v21, v7, 16, 1
	v_add3_u32 v20, v1, v20, s2
	v_lshrrev_b32_e32 v0, 16, v0
	v_mov_b32_e32 v23, 0x7fff
	v_cmp_o_f32_e32 vcc, v3, v3
	v_bfe_u32 v22, v4, 16, 1
	v_add3_u32 v21, v7, v21, s2
	v_lshrrev_b32_e32 v20, 16, v20
	v_cndmask_b32_e32 v0, v23, v0, vcc
	v_cmp_o_f32_e32 vcc, v1, v1
	v_add3_u32 v22, v4, v22, s2
	v_lshrrev_b32_e32 v21, 16, v21
	v_cndmask_b32_e32 v1, v23, v20, vcc
	v_cmp_o_f32_e32 vcc, v7, v7
	v_lshrrev_b32_e32 v22, 16, v22
	v_perm_b32 v1, v1, v0, s3
	v_cndmask_b32_e32 v0, v23, v21, vcc
	v_cmp_o_f32_e32 vcc, v4, v4
	v_bfrev_b32_e32 v4, 1
	v_cndmask_b32_e64 v2, v4, v2, s[0:1]
	v_cndmask_b32_e32 v3, v23, v22, vcc
	v_perm_b32 v0, v3, v0, s3
	v_lshlrev_b32_e32 v3, 1, v5
	v_cndmask_b32_e64 v3, v4, v3, s[0:1]
	buffer_store_dwordx2 v[0:1], v3, s[36:39], 0 offen
	v_bfe_u32 v0, v18, 16, 1
	v_bfe_u32 v1, v19, 16, 1
	v_add3_u32 v0, v18, v0, s2
	v_bfe_u32 v3, v9, 16, 1
	v_add3_u32 v1, v19, v1, s2
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v18, v18
	v_bfe_u32 v5, v8, 16, 1
	v_add3_u32 v3, v9, v3, s2
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v23, v0, vcc
	v_cmp_o_f32_e32 vcc, v19, v19
	v_add3_u32 v5, v8, v5, s2
	v_lshrrev_b32_e32 v3, 16, v3
	v_cndmask_b32_e32 v1, v23, v1, vcc
	v_cmp_o_f32_e32 vcc, v9, v9
	v_lshrrev_b32_e32 v5, 16, v5
	v_perm_b32 v1, v1, v0, s3
	v_cndmask_b32_e32 v0, v23, v3, vcc
	v_cmp_o_f32_e32 vcc, v8, v8
	s_nop 1
	v_cndmask_b32_e32 v3, v23, v5, vcc
	v_perm_b32 v0, v3, v0, s3
	buffer_store_dwordx2 v[0:1], v2, s[36:39], 0 offen
	v_bfe_u32 v0, v14, 16, 1
	v_bfe_u32 v1, v15, 16, 1
	v_add3_u32 v0, v14, v0, s2
	v_bfe_u32 v2, v16, 16, 1
	v_add3_u32 v1, v15, v1, s2
	v_lshrrev_b32_e32 v0, 16, v0
	v_cmp_o_f32_e32 vcc, v14, v14
	v_bfe_u32 v3, v17, 16, 1
	v_add3_u32 v2, v16, v2, s2
	v_lshrrev_b32_e32 v1, 16, v1
	v_cndmask_b32_e32 v0, v23, v0, vcc
	v_cmp_o_f32_e32 vcc, v15, v15
	v_add3_u32 v3, v17, v3, s2
	v_lshrrev_b32_e32 v2, 16, v2
	v_cndmask_b32_e32 v1, v23, v1, vcc
	v_cmp_o_f32_e32 vcc, v16, v16
	v_lshrrev_b32_e32 v3, 16, v3
	v_perm_b32 v1, v1, v0, s3
	v_cndmask_b32_e32 v0, v23, v2, vcc
	v_cmp_o_f32_e32 vcc, v17, v17
	v_bfe_u32 v5, v13, 16, 1
	v_add3_u32 v5, v13, v5, s2
	v_cndmask_b32_e32 v2, v23, v3, vcc
	v_perm_b32 v0, v2, v0, s3
	v_lshlrev_b32_e32 v2, 1, v6
	v_or_b32_e32 v3, 64, v2
	v_cndmask_b32_e64 v3, v4, v3, s[0:1]
	buffer_store_dwordx2 v[0:1], v3, s[36:39], 0 offen
	v_bfe_u32 v0, v10, 16, 1
	v_bfe_u32 v1, v11, 16, 1
	v_add3_u32 v0, v10, v0, s2
	v_cmp_o_f32_e32 vcc, v10, v10
	v_bfe_u32 v3, v12, 16, 1
	v_add3_u32 v1, v11, v1, s2
	v_cndmask_b32_sdwa v0, v23, v0, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_cmp_o_f32_e32 vcc, v11, v11
	v_add3_u32 v3, v12, v3, s2
	v_or_b32_e32 v2, 0x60, v2
	v_cndmask_b32_sdwa v1, v23, v1, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_cmp_o_f32_e32 vcc, v12, v12
	v_perm_b32 v1, v1, v0, s3
	v_cndmask_b32_e64 v2, v4, v2, s[0:1]
	v_cndmask_b32_sdwa v0, v23, v3, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_cmp_o_f32_e32 vcc, v13, v13
	s_nop 1
	v_cndmask_b32_sdwa v3, v23, v5, vcc dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_perm_b32 v0, v3, v0, s3
	buffer_store_dwordx2 v[0:1], v2, s[36:39], 0 offen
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
		.amdhsa_next_free_vgpr 120
		.amdhsa_next_free_sgpr 45
		.amdhsa_accum_offset 96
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
    .sgpr_count:     51
    .sgpr_spill_count: 0
    .symbol:         attention.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     120
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
