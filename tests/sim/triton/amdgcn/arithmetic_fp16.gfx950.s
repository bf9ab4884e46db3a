; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 0
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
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
	v_lshlrev_b64 v[0:1], 1, v[0:1]
	v_lshl_add_u64 v[2:3], s[2:3], 0, v[0:1]
	global_load_dword v16, v[2:3], off
	v_lshl_add_u64 v[2:3], s[4:5], 0, v[0:1]
	global_load_dword v17, v[2:3], off
	s_ashr_i32 s9, s8, 31
	s_lshl_b64 s[12:13], s[8:9], 1
	s_add_u32 s12, s6, s12
	s_addc_u32 s13, s7, s13
	s_lshl_b32 s14, s8, 1
	s_ashr_i32 s15, s14, 31
	v_lshl_add_u64 v[4:5], s[12:13], 0, v[0:1]
	s_lshl_b64 s[12:13], s[14:15], 1
	s_mul_i32 s0, s8, 3
	s_add_u32 s12, s6, s12
	s_addc_u32 s13, s7, s13
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_mul_i32 s2, s8, 5
	s_mul_i32 s4, s8, 6
	s_mul_i32 s10, s8, 7
	s_addc_u32 s1, s7, s1
	s_lshl_b32 s8, s8, 2
	s_ashr_i32 s9, s8, 31
	v_lshl_add_u64 v[8:9], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[8:9], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	s_ashr_i32 s3, s2, 31
	v_lshl_add_u64 v[10:11], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[2:3], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	s_ashr_i32 s5, s4, 31
	v_mov_b32_e32 v18, 0x4000
	v_lshl_add_u64 v[12:13], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[4:5], 1
	s_add_u32 s0, s6, s0
	s_movk_i32 s16, 0x7fff
	s_addc_u32 s1, s7, s1
	s_ashr_i32 s11, s10, 31
	v_lshl_add_u64 v[2:3], s[6:7], 0, v[0:1]
	v_lshl_add_u64 v[14:15], s[0:1], 0, v[0:1]
	s_lshl_b64 s[0:1], s[10:11], 1
	s_mov_b32 s17, 0x5040100
	v_lshl_add_u64 v[6:7], s[12:13], 0, v[0:1]
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	s_waitcnt vmcnt(1)
	v_lshrrev_b32_e32 v19, 16, v16
	v_sub_f16_e32 v24, 0, v16
	s_waitcnt vmcnt(0)
	v_cmp_neq_f16_e32 vcc, v16, v17
	v_and_b32_e32 v25, 0x7fff, v17
	v_pk_add_f16 v20, v16, v17
	v_cndmask_b32_e32 v27, v18, v16, vcc
	v_cmp_lt_f16_e32 vcc, v16, v17
	v_pk_add_f16 v21, v16, v17 neg_lo:[0,1] neg_hi:[0,1]
	v_pk_mul_f16 v22, v16, v17
	v_pk_fma_f16 v23, v16, v17, v16
	v_pk_max_f16 v29, v16, v16
	v_pk_minimum3_f16 v30, v16, v17, v17
	v_cndmask_b32_e32 v16, v25, v24, vcc
	v_cmp_neq_f16_sdwa vcc, v19, v17 src0_sel:DWORD src1_sel:WORD_1
	v_and_b32_sdwa v26, s16, v17 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_1
	v_sub_f16_e32 v31, 0, v19
	v_cndmask_b32_e32 v18, v18, v19, vcc
	v_cmp_lt_f16_sdwa vcc, v19, v17 src0_sel:DWORD src1_sel:WORD_1
	global_store_dword v[2:3], v20, off
	global_store_dword v[4:5], v21, off
	global_store_dword v[6:7], v22, off
	global_store_dword v[8:9], v23, off
	v_cndmask_b32_e32 v2, v26, v31, vcc
	v_pk_max_f16 v28, v17, v17
	v_perm_b32 v2, v2, v16, s17
	v_pk_max_f16 v24, v29, v28
	v_perm_b32 v3, v18, v27, s17
	global_store_dword v[10:11], v2, off
	global_store_dword v[12:13], v3, off
	global_store_dword v[14:15], v24, off
	global_store_dword v[0:1], v30, off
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
		.amdhsa_next_free_vgpr 32
		.amdhsa_next_free_sgpr 18
		.amdhsa_accum_offset 32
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
    .sgpr_count:     24
    .sgpr_spill_count: 0
    .symbol:         arithmetic.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     32
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
