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
	v_lshl_add_u64 v[2:3], s[4:5], 0, v[0:1]
	global_load_ubyte v4, v[2:3], off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_load_ubyte v6, v[2:3], off
	v_mov_b32_e32 v5, 1
	s_movk_i32 s0, 0xff93
	s_movk_i32 s1, 0x67
	v_mov_b32_e32 v9, 5
	v_mov_b32_e32 v7, 2
	v_lshl_add_u64 v[2:3], s[6:7], 0, v[0:1]
	s_ashr_i32 s9, s8, 31
	s_mul_i32 s14, s8, 3
	s_mul_i32 s15, s8, 5
	v_mov_b32_e32 v8, 0
	s_waitcnt vmcnt(1)
	v_add_u16_e32 v11, 1, v4
	v_cmp_ne_u16_e32 vcc, 0, v4
	s_waitcnt vmcnt(0)
	v_mul_lo_u16_sdwa v15, sext(v6), s0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD
	v_mul_lo_u16_sdwa v16, sext(v6), s1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_lt_i16_sdwa s[2:3], sext(v6), sext(v4) src0_sel:BYTE_0 src1_sel:BYTE_0
	v_cmp_eq_u16_sdwa s[4:5], v6, v9 src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_gt_i16_sdwa s[0:1], sext(v11), v5 src0_sel:BYTE_0 src1_sel:DWORD
	v_add_u16_e32 v12, v4, v6
	v_sub_u16_e32 v9, 0, v4
	v_cmp_lt_i16_sdwa s[12:13], sext(v6), v7 src0_sel:BYTE_0 src1_sel:DWORD
	v_cndmask_b32_e64 v24, 3, v4, s[0:1]
	s_xor_b64 s[0:1], s[4:5], s[2:3]
	v_cmp_ge_i16_sdwa s[10:11], sext(v6), sext(v4) src0_sel:BYTE_0 src1_sel:BYTE_0
	v_cndmask_b32_e64 v9, v9, v6, s[0:1]
	s_and_b64 s[0:1], s[12:13], vcc
	global_store_byte v[2:3], v12, off
	v_cvt_f32_i32_sdwa v12, sext(v24) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0
	v_add_u16_sdwa v5, v15, v6 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_1 src1_sel:DWORD
	s_or_b64 s[0:1], s[10:11], s[0:1]
	v_xor_b32_sdwa v2, sext(v6), sext(v24) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_0
	v_lshrrev_b16_e32 v3, 7, v5
	s_add_u32 s2, s6, s8
	v_and_b32_e32 v10, 7, v4
	v_sub_u16_e32 v13, v6, v4
	v_and_b32_e32 v17, v4, v6
	v_or_b32_e32 v18, v4, v6
	v_xor_b32_e32 v19, v6, v4
	v_min_i16_sdwa v21, sext(v6), sext(v4) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_0
	v_max_i16_sdwa v22, sext(v6), sext(v4) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_0
	v_mul_lo_u16_sdwa v23, sext(v4), sext(v6) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_0
	v_mul_lo_u16_e32 v4, v11, v6
	v_lshrrev_b16_e32 v11, 15, v16
	v_ashrrev_i16_e32 v15, 10, v16
	v_lshrrev_b16_sdwa v5, v7, sext(v5) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0
	v_ashrrev_i32_e32 v2, 30, v2
	v_and_b32_e32 v3, 1, v3
	s_addc_u32 s3, s7, s9
	s_lshl_b32 s4, s8, 1
	v_cvt_f32_i32_sdwa v14, sext(v6) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0
	v_add_u16_e32 v7, v15, v11
	v_or_b32_e32 v11, 1, v2
	v_add_u16_e32 v15, v5, v3
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_ashr_i32 s3, s4, 31
	v_rcp_iflag_f32_e32 v5, v12
	s_add_u32 s2, s6, s4
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v13, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_store_byte v[2:3], v4, off
	v_mul_f32_e32 v4, v14, v5
	s_ashr_i32 s4, s14, 31
	v_trunc_f32_e32 v4, v4
	s_add_u32 s2, s6, s14
	v_cvt_i32_f32_e32 v13, v4
	s_addc_u32 s3, s7, s4
	s_lshl_b32 s4, s8, 2
	v_fma_f32 v5, -v4, v12, v14
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_ashr_i32 s3, s4, 31
	v_cmp_ge_f32_e64 vcc, |v5|, |v12|
	s_add_u32 s2, s6, s4
	s_addc_u32 s3, s7, s3
	v_cndmask_b32_e32 v11, 0, v11, vcc
	s_ashr_i32 s4, s15, 31
	v_add_u32_e32 v11, v13, v11
	v_lshl_add_u64 v[4:5], s[2:3], 0, v[0:1]
	s_add_u32 s2, s6, s15
	v_mul_lo_u16_e32 v12, v11, v24
	global_store_byte v[2:3], v11, off
	v_sub_u16_e32 v2, v6, v12
	s_addc_u32 s3, s7, s4
	global_store_byte v[4:5], v2, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 6
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v15, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 7
	s_ashr_i32 s3, s2, 31
	v_mul_lo_u16_e32 v7, 10, v7
	s_add_u32 s2, s6, s2
	v_sub_u16_e32 v7, v6, v7
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v7, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 3
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v17, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 9
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v18, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 10
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	v_xor_b32_e32 v16, -1, v19
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v16, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 11
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	v_lshlrev_b16_e32 v19, v10, v6
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v19, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 12
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	v_ashrrev_i16_sdwa v10, v10, sext(v6) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v10, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 13
	s_ashr_i32 s3, s2, 31
	v_lshrrev_b16_e32 v20, 3, v6
	s_add_u32 s2, s6, s2
	v_and_b32_e32 v20, 15, v20
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v20, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 14
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v21, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 15
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v22, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 4
	s_ashr_i32 s3, s2, 31
	v_sub_u16_sdwa v8, v8, sext(v6) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0
	s_add_u32 s2, s6, s2
	v_max_i16_sdwa v8, sext(v6), v8 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:DWORD
	s_addc_u32 s3, s7, s3
	global_store_byte v[2:3], v8, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 17
	s_ashr_i32 s3, s2, 31
	s_add_u32 s2, s6, s2
	v_cndmask_b32_e64 v4, 0, 1, s[0:1]
	s_mul_i32 s0, s8, 18
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s1, s0, 31
	s_add_u32 s0, s6, s0
	global_store_byte v[2:3], v9, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_addc_u32 s1, s7, s1
	global_store_byte v[2:3], v4, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 19
	s_ashr_i32 s1, s0, 31
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	s_mul_i32 s8, s8, 20
	global_store_byte v[2:3], v6, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_ashr_i32 s1, s8, 31
	s_add_u32 s0, s6, s8
	s_addc_u32 s1, s7, s1
	v_lshrrev_b16_e32 v23, 5, v23
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	global_store_byte v[2:3], v6, off
	global_store_byte v[0:1], v23, off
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
		.amdhsa_next_free_vgpr 25
		.amdhsa_next_free_sgpr 16
		.amdhsa_accum_offset 28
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
    .sgpr_count:     22
    .sgpr_spill_count: 0
    .symbol:         integers.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     25
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
