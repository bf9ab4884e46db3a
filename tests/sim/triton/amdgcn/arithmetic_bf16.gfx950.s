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
	global_load_dword v14, v[2:3], off
	v_lshl_add_u64 v[2:3], s[4:5], 0, v[0:1]
	global_load_dword v6, v[2:3], off
	v_mov_b32_e32 v17, 0x4000
	v_mov_b32_e32 v15, 1
	s_movk_i32 s0, 0x7fff
	s_mov_b32 s1, 0x5040100
	v_mov_b32_e32 v16, 0x7fff
	s_ashr_i32 s9, s8, 31
	s_waitcnt vmcnt(1)
	v_lshlrev_b32_e32 v2, 16, v14
	v_and_b32_e32 v3, 0xffff0000, v14
	s_waitcnt vmcnt(0)
	v_lshlrev_b32_e32 v4, 16, v6
	v_and_b32_e32 v5, 0xffff0000, v6
	v_cmp_neq_f32_e32 vcc, v2, v4
	v_lshrrev_b32_e32 v18, 16, v14
	v_and_b32_e32 v19, 0x7fff7fff, v6
	v_pk_add_f32 v[6:7], v[2:3], v[4:5]
	v_cndmask_b32_e32 v14, v17, v14, vcc
	v_cmp_neq_f32_e32 vcc, v3, v5
	v_max_f32_e32 v23, v2, v2
	v_max_f32_e32 v24, v5, v5
	v_cndmask_b32_e32 v17, v17, v18, vcc
	v_max_f32_e32 v18, v4, v4
	v_max_f32_e32 v25, v3, v3
	v_and_b32_sdwa v29, v6, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_pk_add_f32 v[8:9], v[2:3], v[4:5] neg_lo:[0,1] neg_hi:[0,1]
	v_and_b32_sdwa v28, v7, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_perm_b32 v14, v17, v14, s1
	v_max_f32_e32 v17, v23, v18
	v_max_f32_e32 v18, v25, v24
	v_add3_u32 v24, v6, v29, s0
	v_and_b32_sdwa v31, v8, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_add3_u32 v23, v7, v28, s0
	v_lshrrev_b32_e32 v24, 16, v24
	v_cmp_o_f32_e32 vcc, v6, v6
	v_pk_mul_f32 v[10:11], v[2:3], v[4:5]
	v_and_b32_sdwa v30, v9, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_add3_u32 v28, v8, v31, s0
	v_lshrrev_b32_e32 v23, 16, v23
	v_cndmask_b32_e32 v6, v16, v24, vcc
	v_cmp_o_f32_e32 vcc, v7, v7
	v_and_b32_sdwa v33, v10, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_add3_u32 v25, v9, v30, s0
	v_lshrrev_b32_e32 v28, 16, v28
	v_cndmask_b32_e32 v7, v16, v23, vcc
	v_cmp_o_f32_e32 vcc, v8, v8
	v_fma_f32 v20, v3, v5, v3
	v_fma_f32 v21, v2, v4, v2
	v_pk_add_f32 v[12:13], v[2:3], 0 op_sel_hi:[1,0] neg_lo:[1,0] neg_hi:[1,0]
	v_and_b32_sdwa v32, v11, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_add3_u32 v30, v10, v33, s0
	v_lshrrev_b32_e32 v25, 16, v25
	v_cndmask_b32_e32 v8, v16, v28, vcc
	v_cmp_o_f32_e32 vcc, v9, v9
	v_cvt_pk_bf16_f32 v20, v21, v20
	v_and_b32_sdwa v21, v13, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_add3_u32 v29, v11, v32, s0
	v_lshrrev_b32_e32 v30, 16, v30
	v_cndmask_b32_e32 v9, v16, v25, vcc
	v_cmp_o_f32_e32 vcc, v10, v10
	v_and_b32_sdwa v15, v12, v15 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
	v_add3_u32 v21, v13, v21, s0
	v_lshrrev_b32_e32 v29, 16, v29
	v_cndmask_b32_e32 v10, v16, v30, vcc
	v_cmp_o_f32_e32 vcc, v11, v11
	v_add3_u32 v15, v12, v15, s0
	v_lshrrev_b32_e32 v21, 16, v21
	v_cndmask_b32_e32 v11, v16, v29, vcc
	v_cmp_o_f32_e32 vcc, v13, v13
	v_lshrrev_b32_e32 v15, 16, v15
	v_lshrrev_b32_e32 v22, 16, v19
	v_cndmask_b32_e32 v13, v16, v21, vcc
	v_cmp_o_f32_e32 vcc, v12, v12
	v_minimum3_f32 v26, v2, v4, v4
	v_minimum3_f32 v27, v3, v5, v5
	v_cndmask_b32_e32 v12, v16, v15, vcc
	v_cmp_lt_f32_e32 vcc, v2, v4
	v_perm_b32 v6, v7, v6, s1
	v_perm_b32 v7, v9, v8, s1
	v_cndmask_b32_e32 v2, v19, v12, vcc
	v_cmp_lt_f32_e32 vcc, v3, v5
	v_perm_b32 v8, v11, v10, s1
	s_nop 0
	v_cndmask_b32_e32 v3, v22, v13, vcc
	v_perm_b32 v4, v3, v2, s1
	s_lshl_b64 s[0:1], s[8:9], 1
	s_add_u32 s0, s6, s0
	v_lshl_add_u64 v[2:3], s[6:7], 0, v[0:1]
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v6, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_lshl_b32 s0, s8, 1
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v7, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 3
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v8, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_lshl_b32 s0, s8, 2
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v20, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 5
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v4, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 6
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v14, off
	v_lshl_add_u64 v[2:3], s[0:1], 0, v[0:1]
	s_mul_i32 s0, s8, 7
	s_ashr_i32 s1, s0, 31
	s_lshl_b64 s[0:1], s[0:1], 1
	s_add_u32 s0, s6, s0
	v_cvt_pk_bf16_f32 v4, v17, v18
	s_addc_u32 s1, s7, s1
	global_store_dword v[2:3], v4, off
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[0:1]
	v_cvt_pk_bf16_f32 v2, v26, v27
	global_store_dword v[0:1], v2, off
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
		.amdhsa_next_free_vgpr 34
		.amdhsa_next_free_sgpr 15
		.amdhsa_accum_offset 36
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
    .sgpr_count:     21
    .sgpr_spill_count: 0
    .symbol:         arithmetic.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     34
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
