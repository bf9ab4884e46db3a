; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 0
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	arithmetic
	.p2align	8
	.type	arithmetic,@function
arithmetic:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx2 s[12:13], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	s_lshl_b32 s0, s14, 8
	v_lshl_or_b32 v0, v0, 1, s0
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshlrev_b64 v[0:1], 2, v[0:1]
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	v_lshl_add_u64 v[4:5], s[4:5], 0, v[0:1]
	global_load_dwordx2 v[2:3], v[2:3], off
	s_ashr_i32 s9, s8, 31
	global_load_dwordx2 v[4:5], v[4:5], off
	s_lshl_b64 s[12:13], s[8:9], 2
	s_add_u32 s12, s6, s12
	s_addc_u32 s13, s7, s13
	s_lshl_b32 s14, s8, 1
	s_ashr_i32 s15, s14, 31
	v_lshl_add_u64 v[8:9], s[12:13], 0, v[0:1]
	s_lshl_b64 s[12:13], s[14:15], 2
	s_mul_i32 s0, s8, 3
	s_add_u32 s12, s6, s12
	s_addc_u32 s13, s7, s13
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 2
	s_add_u32 s0, s6, s0
	s_mul_i32 s2, s8, 5
	s_mul_i32 s4, s8, 6
	s_mul_i32 s10, s8, 7
	s_addc_u32 s1, s7, s1
	s_lshl_b32 s8, s8, 2
	s_ashr_i32 s9, s8, 31
	v_lshl_add_u64 v[12:13], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[8:9], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	s_ashr_i32 s3, s2, 31
	v_lshl_add_u64 v[14:15], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[2:3], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	s_ashr_i32 s5, s4, 31
	v_lshl_add_u64 v[16:17], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[4:5], 2
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	s_ashr_i32 s11, s10, 31
	v_lshl_add_u64 v[18:19], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[10:11], 2
	v_mov_b32_e32 v34, 0x7fc00000
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	v_lshl_add_u64 v[6:7], s[6:7], 0, v[0:1]
	v_lshl_add_u64 v[10:11], s[12:13], 0, v[0:1]
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	s_waitcnt vmcnt(1)
	v_pk_add_f32 v[28:29], v[2:3], 0 op_sel_hi:[1,0] neg_lo:[1,0] neg_hi:[1,0]
	v_max_f32_e32 v36, v2, v2
	s_waitcnt vmcnt(0)
	v_cmp_neq_f32_e32 vcc, v2, v4
	v_max_f32_e32 v35, v4, v4
	v_max_f32_e32 v37, v5, v5
	v_cndmask_b32_e32 v30, 2.0, v2, vcc
	v_cmp_neq_f32_e32 vcc, v3, v5
	v_max_f32_e32 v38, v3, v3
	v_max_f32_e32 v32, v36, v35
	v_cndmask_b32_e32 v31, 2.0, v3, vcc
	v_cmp_lt_f32_e32 vcc, v3, v5
	v_min_f32_e32 v35, v36, v35
	v_pk_add_f32 v[20:21], v[2:3], v[4:5]
	v_cndmask_b32_e64 v29, |v5|, v29, vcc
	v_cmp_lt_f32_e32 vcc, v2, v4
	v_pk_add_f32 v[22:23], v[2:3], v[4:5] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_mul_f32 v[24:25], v[2:3], v[4:5]
	v_cndmask_b32_e64 v28, |v4|, v28, vcc
	v_cmp_o_f32_e32 vcc, v2, v4
	v_pk_fma_f32 v[26:27], v[2:3], v[4:5], v[2:3]
	v_min_f32_e32 v36, v38, v37
	v_cndmask_b32_e32 v2, v34, v35, vcc
	v_cmp_o_f32_e32 vcc, v3, v5
	v_max_f32_e32 v33, v38, v37
	global_store_dwordx2 v[6:7], v[20:21], off
	global_store_dwordx2 v[8:9], v[22:23], off
	global_store_dwordx2 v[10:11], v[24:25], off
	global_store_dwordx2 v[12:13], v[26:27], off
	v_cndmask_b32_e32 v3, v34, v36, vcc
	global_store_dwordx2 v[14:15], v[28:29], off
	global_store_dwordx2 v[16:17], v[30:31], off
	global_store_dwordx2 v[18:19], v[32:33], off
	global_store_dwordx2 v[0:1], v[2:3], off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel arithmetic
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
		.amdhsa_next_free_vgpr 39
		.amdhsa_next_free_sgpr 16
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
	.size	arithmetic, .Lfunc_end0-arithmetic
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
    .name:           arithmetic
    .private_segment_fixed_size: 0
    .sgpr_count:     22
    .sgpr_spill_count: 0
    .symbol:         arithmetic.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     39
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
