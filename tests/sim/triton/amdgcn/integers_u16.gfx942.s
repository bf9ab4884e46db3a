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
	v_lshlrev_b64 v[0:1], 1, v[0:1]
	v_lshl_add_u64 v[4:5], s[4:5], 0, v[0:1]
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_load_ushort v6, v[4:5], off
	global_load_ushort v7, v[2:3], off
	s_movk_i32 s0, 0x2493
	s_mov_b32 s1, 0xcccd
	s_ashr_i32 s9, s8, 31
	s_lshl_b64 s[20:21], s[8:9], 1
	v_lshl_add_u64 v[2:3], s[6:7], 0, v[0:1]
	s_mul_i32 s12, s8, 3
	s_mul_i32 s14, s8, 5
	s_mul_i32 s16, s8, 6
	s_mul_i32 s18, s8, 7
	s_waitcnt vmcnt(1)
	v_add_u16_e32 v4, -1, v6
	s_waitcnt vmcnt(0)
	v_mul_u32_u24_sdwa v11, v7, s0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_mul_u32_u24_sdwa v12, v7, s1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_cmp_lt_u16_e32 vcc, v7, v6
	v_cmp_eq_u16_e64 s[0:1], 5, v7
	v_cmp_ge_u16_e64 s[2:3], v7, v6
	v_cmp_gt_u16_e64 s[4:5], 2, v7
	v_cmp_gt_u16_e64 s[10:11], -2, v4
	s_xor_b64 vcc, s[0:1], vcc
	s_or_b64 s[0:1], s[4:5], s[2:3]
	v_add_u16_e32 v5, v6, v7
	v_sub_u16_e32 v8, v7, v6
	v_mad_legacy_u16 v9, v7, v6, v7
	v_and_b32_e32 v13, v6, v7
	v_or_b32_e32 v14, v6, v7
	v_xor_b32_e32 v15, v7, v6
	v_lshlrev_b16_e32 v16, v6, v7
	v_lshrrev_b16_e32 v17, v6, v7
	v_min_u16_e32 v19, v7, v6
	v_max_u16_e32 v20, v7, v6
	v_sub_u16_e32 v21, 0, v6
	v_mul_u32_u24_sdwa v22, v6, v7 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:WORD_0
	v_cndmask_b32_e64 v6, 3, v6, s[10:11]
	v_sub_u16_sdwa v4, v7, v11 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	s_add_u32 s2, s6, s20
	v_lshrrev_b32_e32 v12, 19, v12
	global_store_short v[2:3], v5, off
	v_cvt_f32_u32_sdwa v23, v6 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0
	v_lshrrev_b16_e32 v2, 1, v4
	s_addc_u32 s3, s7, s21
	s_lshl_b32 s4, s8, 1
	v_mul_lo_u16_e32 v3, 10, v12
	v_add_u16_sdwa v2, v2, v11 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	s_ashr_i32 s5, s4, 31
	v_sub_u16_e32 v11, v7, v3
	v_lshrrev_b16_e32 v12, 2, v2
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[4:5], 1
	s_add_u32 s2, s6, s2
	v_cvt_f32_u32_sdwa v10, v7 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0
	v_rcp_iflag_f32_e32 v4, v23
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s13, s12, 31
	global_store_short v[2:3], v8, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[12:13], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	s_lshl_b32 s4, s8, 2
	global_store_short v[2:3], v9, off
	v_mul_f32_e32 v2, v10, v4
	s_ashr_i32 s5, s4, 31
	v_trunc_f32_e32 v4, v2
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[4:5], 1
	v_cvt_u32_f32_e32 v9, v4
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s15, s14, 31
	v_fma_f32 v8, -v4, v23, v10
	v_lshl_add_u64 v[4:5], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[14:15], 1
	v_cndmask_b32_e32 v21, v21, v7, vcc
	v_cmp_ge_f32_e64 vcc, |v8|, v23
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	v_addc_co_u32_e32 v8, vcc, 0, v9, vcc
	s_ashr_i32 s17, s16, 31
	global_store_short v[2:3], v8, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[16:17], 1
	v_mul_lo_u16_e32 v6, v8, v6
	s_add_u32 s2, s6, s2
	v_sub_u16_e32 v6, v7, v6
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s19, s18, 31
	global_store_short v[4:5], v6, off
	global_store_short v[2:3], v12, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[18:19], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v11, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 3
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v13, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 9
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v14, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 10
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	v_xor_b32_e32 v15, -1, v15
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v15, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 11
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v16, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 12
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v17, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 13
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	v_lshrrev_b16_e32 v18, 3, v7
	s_add_u32 s2, s6, s2
	v_and_b32_e32 v18, 15, v18
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v18, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 14
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v19, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 15
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v20, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 4
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_short v[2:3], v7, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 17
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 1
	s_add_u32 s2, s6, s2
	v_cndmask_b32_e64 v4, 0, 1, s[0:1]
	s_mul_i32 s0, s8, 18
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	global_store_short v[2:3], v21, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_addc_u32 s1, s7, s1
	global_store_short v[2:3], v4, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 19
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	v_bfe_i32 v4, v7, 0, 8
	s_addc_u32 s1, s7, s1
	global_store_short v[2:3], v4, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 20
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	v_lshrrev_b32_e32 v22, 5, v22
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	global_store_short v[2:3], v7, off
	global_store_short v[0:1], v22, off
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
		.amdhsa_next_free_vgpr 24
		.amdhsa_next_free_sgpr 22
		.amdhsa_accum_offset 24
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
    .sgpr_count:     28
    .sgpr_spill_count: 0
    .symbol:         integers.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     24
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
