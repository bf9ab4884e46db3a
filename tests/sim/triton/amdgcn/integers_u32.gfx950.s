; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 0
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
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
	v_lshlrev_b64 v[0:1], 2, v[0:1]
	v_lshl_add_u64 v[4:5], s[4:5], 0, v[0:1]
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_load_dword v6, v[4:5], off
	global_load_dword v12, v[2:3], off
	s_mov_b32 s2, 0x24924925
	s_mov_b32 s3, 0xcccccccd
	s_ashr_i32 s9, s8, 31
	v_lshl_add_u64 v[2:3], s[6:7], 0, v[0:1]
	s_lshl_b64 s[18:19], s[8:9], 2
	s_mul_i32 s12, s8, 3
	s_mul_i32 s14, s8, 5
	s_mul_i32 s16, s8, 6
	s_waitcnt vmcnt(1)
	v_add_u32_e32 v7, -1, v6
	s_waitcnt vmcnt(0)
	v_mad_u64_u32 v[4:5], s[0:1], v6, v12, 0
	v_cmp_gt_u32_e64 s[10:11], -2, v7
	v_add_u32_e32 v8, v6, v12
	v_mul_hi_u32 v10, v12, s2
	v_mul_hi_u32 v11, v12, s3
	v_cmp_lt_u32_e32 vcc, v12, v6
	v_cmp_eq_u32_e64 s[0:1], 5, v12
	v_cmp_ge_u32_e64 s[2:3], v12, v6
	v_cmp_gt_u32_e64 s[4:5], 2, v12
	v_cndmask_b32_e64 v22, 3, v6, s[10:11]
	s_xor_b64 vcc, s[0:1], vcc
	s_or_b64 s[0:1], s[4:5], s[2:3]
	global_store_dword v[2:3], v8, off
	v_cvt_f32_u32_e32 v8, v22
	v_sub_u32_e32 v7, v12, v10
	s_add_u32 s2, s6, s18
	v_lshrrev_b32_e32 v11, 3, v11
	v_lshrrev_b32_e32 v2, 1, v7
	s_addc_u32 s3, s7, s19
	s_lshl_b32 s4, s8, 1
	v_mul_lo_u32 v3, v11, 10
	v_add_u32_e32 v2, v2, v10
	s_ashr_i32 s5, s4, 31
	v_sub_u32_e32 v24, v12, v3
	v_lshrrev_b32_e32 v25, 2, v2
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[4:5], 2
	v_rcp_iflag_f32_e32 v7, v8
	s_add_u32 s2, s6, s2
	v_sub_u32_e32 v9, v12, v6
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s13, s12, 31
	v_and_b32_e32 v13, v6, v12
	v_or_b32_e32 v14, v6, v12
	v_xnor_b32_e32 v15, v12, v6
	v_lshlrev_b32_e32 v16, v6, v12
	v_lshrrev_b32_e32 v17, v6, v12
	v_min_u32_e32 v19, v12, v6
	v_max_u32_e32 v20, v12, v6
	v_sub_u32_e32 v21, 0, v6
	v_add_u32_e32 v6, v4, v12
	global_store_dword v[2:3], v9, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[12:13], 2
	global_store_dword v[2:3], v6, off
	s_add_u32 s2, s6, s2
	v_mul_f32_e32 v2, 0x4f7ffffe, v7
	s_addc_u32 s3, s7, s3
	s_lshl_b32 s4, s8, 2
	v_cvt_u32_f32_e32 v8, v2
	s_ashr_i32 s5, s4, 31
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[4:5], 2
	v_sub_u32_e32 v23, 0, v22
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s15, s14, 31
	v_mul_lo_u32 v9, v23, v8
	v_lshl_add_u64 v[6:7], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[14:15], 2
	v_mul_hi_u32 v9, v8, v9
	s_add_u32 s2, s6, s2
	v_add_u32_e32 v8, v8, v9
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s17, s16, 31
	v_mul_hi_u32 v10, v12, v8
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[0:1]
	s_lshl_b64 s[2:3], s[16:17], 2
	v_mul_lo_u32 v11, v10, v22
	s_add_u32 s2, s6, s2
	v_sub_u32_e32 v26, v12, v11
	v_cndmask_b32_e32 v21, v21, v12, vcc
	v_add_u32_e32 v23, 1, v10
	s_addc_u32 s3, s7, s3
	v_cmp_ge_u32_e32 vcc, v26, v22
	v_sub_u32_e32 v27, v26, v22
	v_bfe_u32 v18, v12, 3, 4
	v_cndmask_b32_e32 v23, v10, v23, vcc
	v_lshl_add_u64 v[10:11], s[2:3], 0, v[0:1]
	v_cndmask_b32_e32 v26, v26, v27, vcc
	s_mul_i32 s2, s8, 7
	v_add_u32_e32 v27, 1, v23
	v_cmp_ge_u32_e32 vcc, v26, v22
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	v_cndmask_b32_e32 v23, v23, v27, vcc
	v_mul_lo_u32 v22, v23, v22
	s_add_u32 s2, s6, s2
	global_store_dword v[2:3], v23, off
	v_sub_u32_e32 v2, v12, v22
	s_addc_u32 s3, s7, s3
	global_store_dword v[6:7], v2, off
	global_store_dword v[8:9], v25, off
	global_store_dword v[10:11], v24, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 3
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v13, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 9
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v14, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 10
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v15, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 11
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v16, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 12
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v17, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 13
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v18, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 14
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v19, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 15
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v20, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_lshl_b32 s2, s8, 4
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	s_addc_u32 s3, s7, s3
	global_store_dword v[2:3], v12, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	s_mul_i32 s2, s8, 17
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[2:3], s[2:3], 2
	s_add_u32 s2, s6, s2
	v_cndmask_b32_e64 v6, 0, 1, s[0:1]
	s_mul_i32 s0, s8, 18
	s_addc_u32 s3, s7, s3
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	global_store_dword v[2:3], v21, off
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	v_and_b32_e32 v6, 0xffff, v6
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v6, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 19
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	v_bfe_i32 v6, v12, 0, 8
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v6, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 20
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	v_and_b32_e32 v6, 0xffff, v12
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v6, off
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	v_alignbit_b32 v2, v5, v4, 5
	global_store_dword v[0:1], v2, off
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
		.amdhsa_next_free_vgpr 28
		.amdhsa_next_free_sgpr 20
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
    .sgpr_count:     26
    .sgpr_spill_count: 0
    .symbol:         integers.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     28
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
