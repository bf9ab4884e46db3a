; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 4096
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 5
	.text
	.globl	matmul
	.p2align	8
	.type	matmul,@function
matmul:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	s_lshl_b32 s11, s16, 5
	v_lshrrev_b32_e32 v12, 3, v0
	v_lshlrev_b32_e32 v4, 2, v0
	v_or_b32_e32 v1, s11, v12
	v_and_b32_e32 v13, 28, v4
	v_mul_lo_u32 v2, s10, v1
	v_ashrrev_i32_e32 v3, 31, v2
	v_cmp_gt_i32_e32 vcc, s8, v1
	v_cmp_gt_i32_e64 s[0:1], s10, v13
	v_lshl_add_u64 v[2:3], v[2:3], 1, s[2:3]
	s_and_b64 s[2:3], vcc, s[0:1]
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v14, 0
	v_mov_b32_e32 v15, 0
	s_and_saveexec_b64 s[0:1], s[2:3]
	s_cbranch_execz .LBB0_2
	v_lshlrev_b32_e32 v8, 1, v13
	v_mov_b32_e32 v9, 0
	v_lshl_add_u64 v[8:9], v[2:3], 0, v[8:9]
	global_load_dwordx2 v[14:15], v[8:9], off
.LBB0_2:
	s_or_b64 exec, exec, s[0:1]
	s_lshl_b32 s12, s17, 5
	v_or_b32_e32 v8, s12, v13
	v_cmp_gt_i32_e64 s[0:1], s9, v8
	v_cmp_gt_i32_e64 s[2:3], s10, v12
	v_mul_lo_u32 v9, s9, v12
	s_and_b64 s[14:15], s[0:1], s[2:3]
	v_mov_b32_e32 v7, 0
	s_and_saveexec_b64 s[2:3], s[14:15]
	s_cbranch_execz .LBB0_4
	v_add_u32_e32 v6, v9, v8
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[6:7], v[6:7], 1, s[4:5]
	global_load_dwordx2 v[6:7], v[6:7], off
.LBB0_4:
	s_or_b64 exec, exec, s[2:3]
	v_and_b32_e32 v10, 0x70, v0
	v_lshlrev_b32_e32 v5, 3, v0
	v_lshrrev_b32_e32 v16, 1, v10
	v_xor_b32_e32 v16, v5, v16
	v_and_b32_e32 v1, 15, v0
	v_and_b32_e32 v11, 0x80, v0
	v_add_u32_e32 v18, 0, v16
	s_sub_i32 s13, s10, 32
	s_waitcnt vmcnt(0)
	ds_write_b64 v18, v[14:15]
	v_add_u32_e32 v19, 0, v5
	s_cmp_lt_i32 s13, 1
	v_lshlrev_b32_e32 v14, 6, v1
	v_and_b32_e32 v15, 56, v4
	v_and_b32_e32 v17, 48, v0
	v_lshlrev_b32_e32 v16, 3, v11
	ds_write_b64 v19, v[6:7] offset:2048
	s_cbranch_scc1 .LBB0_17
	v_lshrrev_b32_e32 v4, 1, v17
	v_xor_b32_e32 v4, v15, v4
	v_or3_b32 v4, v14, v16, v4
	v_add_u32_e32 v20, 0, v4
	v_xor_b32_e32 v4, 32, v4
	v_add_u32_e32 v21, 0, v4
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[6:7], v20
	ds_read_b64 v[4:5], v21
	v_or_b32_e32 v22, 32, v13
	v_cmp_gt_i32_e64 s[2:3], s10, v22
	s_and_b64 s[14:15], vcc, s[2:3]
	s_setprio 1
	v_mov_b32_e32 v32, 0
	v_mov_b32_e32 v34, 0
	v_mov_b32_e32 v35, 0
	s_and_saveexec_b64 s[2:3], s[14:15]
	s_cbranch_execz .LBB0_7
	v_lshlrev_b32_e32 v22, 1, v13
	v_mov_b32_e32 v23, 0
	v_lshl_add_u64 v[22:23], v[2:3], 0, v[22:23]
	global_load_dwordx2 v[34:35], v[22:23], off offset:64
.LBB0_7:
	s_or_b64 exec, exec, s[2:3]
	v_lshrrev_b32_e32 v24, 1, v0
	v_lshlrev_b32_e32 v22, 4, v17
	v_lshlrev_b32_e32 v23, 1, v1
	v_and_b32_e32 v24, 32, v24
	s_lshl_b32 s14, s9, 5
	v_or_b32_e32 v31, 32, v12
	v_add3_u32 v22, 0, v24, v22
	v_add_u32_e32 v22, v22, v23
	ds_read_u16 v24, v22 offset:2048
	ds_read_u16 v26, v22 offset:2112
	ds_read_u16 v28, v22 offset:2176
	ds_read_u16 v30, v22 offset:2240
	ds_read_u16 v23, v22 offset:3072
	ds_read_u16 v25, v22 offset:3136
	ds_read_u16 v27, v22 offset:3200
	ds_read_u16 v29, v22 offset:3264
	s_setprio 0
	v_cmp_gt_i32_e64 s[2:3], s10, v31
	s_and_b64 s[16:17], s[0:1], s[2:3]
	v_mov_b32_e32 v33, 0
	s_and_saveexec_b64 s[2:3], s[16:17]
	s_cbranch_execz .LBB0_9
	v_add3_u32 v8, v9, s14, v8
	v_ashrrev_i32_e32 v9, 31, v8
	v_lshl_add_u64 v[8:9], v[8:9], 1, s[4:5]
	global_load_dwordx2 v[32:33], v[8:9], off
.LBB0_9:
	s_or_b64 exec, exec, s[2:3]
	s_mov_b32 s15, 0x5040100
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v9, v30, v28, s15
	v_perm_b32 v8, v26, v24, s15
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v27, v29, v27, s15
	v_perm_b32 v26, v25, v23, s15
	v_mfma_f32_16x16x16_f16 a[0:3], v[8:9], v[6:7], 0
	s_setprio 1
	v_mfma_f32_16x16x16_f16 a[0:3], v[26:27], v[4:5], a[0:3]
	s_setprio 0
	s_cmp_lt_u32 s13, 33
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b64 v18, v[34:35]
	ds_write_b64 v19, v[32:33] offset:2048
	s_cbranch_scc1 .LBB0_18
	v_or_b32_e32 v4, 64, v12
	v_mul_lo_u32 v4, s9, v4
	s_mov_b32 s16, 64
	v_add_u32_e32 v23, s12, v4
.LBB0_11:
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[6:7], v20
	ds_read_b64 v[4:5], v21
	v_add_u32_e32 v8, s16, v13
	v_cmp_gt_i32_e64 s[2:3], s10, v8
	s_and_b64 s[18:19], vcc, s[2:3]
	s_setprio 1
	v_mov_b32_e32 v30, 0
	v_mov_b32_e32 v32, 0
	v_mov_b32_e32 v33, 0
	s_and_saveexec_b64 s[2:3], s[18:19]
	s_cbranch_execz .LBB0_13
	v_ashrrev_i32_e32 v9, 31, v8
	v_lshl_add_u64 v[8:9], v[8:9], 1, v[2:3]
	global_load_dwordx2 v[32:33], v[8:9], off
.LBB0_13:
	s_or_b64 exec, exec, s[2:3]
	v_add_u32_e32 v31, s16, v12
	ds_read_u16 v9, v22 offset:2048
	ds_read_u16 v25, v22 offset:2112
	ds_read_u16 v27, v22 offset:2176
	ds_read_u16 v29, v22 offset:2240
	ds_read_u16 v8, v22 offset:3072
	ds_read_u16 v24, v22 offset:3136
	ds_read_u16 v26, v22 offset:3200
	ds_read_u16 v28, v22 offset:3264
	s_setprio 0
	v_cmp_gt_i32_e64 s[2:3], s10, v31
	s_and_b64 s[18:19], s[0:1], s[2:3]
	v_mov_b32_e32 v31, 0
	s_and_saveexec_b64 s[2:3], s[18:19]
	s_cbranch_execz .LBB0_15
	v_add_u32_e32 v30, v13, v23
	v_ashrrev_i32_e32 v31, 31, v30
	v_lshl_add_u64 v[30:31], v[30:31], 1, s[4:5]
	global_load_dwordx2 v[30:31], v[30:31], off
.LBB0_15:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(4)
	v_perm_b32 v35, v29, v27, s15
	v_perm_b32 v34, v25, v9, s15
	s_waitcnt lgkmcnt(0)
	v_perm_b32 v9, v28, v26, s15
	v_perm_b32 v8, v24, v8, s15
	v_mfma_f32_16x16x16_f16 a[0:3], v[34:35], v[6:7], a[0:3]
	s_setprio 1
	v_mfma_f32_16x16x16_f16 a[0:3], v[8:9], v[4:5], a[0:3]
	s_setprio 0
	s_add_i32 s2, s16, 32
	s_cmp_lt_i32 s16, s13
	v_add_u32_e32 v23, s14, v23
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b64 v18, v[32:33]
	ds_write_b64 v19, v[30:31] offset:2048
	s_cbranch_scc0 .LBB0_18
	s_mov_b32 s16, s2
	s_branch .LBB0_11
.LBB0_17:
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a3, 0
.LBB0_18:
	s_add_i32 s10, s10, 31
	s_cmp_lt_i32 s10, 32
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_cbranch_scc1 .LBB0_20
	v_lshrrev_b32_e32 v0, 1, v0
	v_and_b32_e32 v0, 32, v0
	v_lshlrev_b32_e32 v6, 4, v17
	v_lshlrev_b32_e32 v7, 1, v1
	v_add_u32_e32 v0, 0, v0
	v_add3_u32 v0, v0, v6, v7
	ds_read_u16 v18, v0 offset:3264
	ds_read_u16 v19, v0 offset:3200
	ds_read_u16 v20, v0 offset:3136
	ds_read_u16 v21, v0 offset:3072
	ds_read_u16 v8, v0 offset:2240
	ds_read_u16 v9, v0 offset:2176
	ds_read_u16 v12, v0 offset:2112
	ds_read_u16 v0, v0 offset:2048
	v_lshrrev_b32_e32 v6, 1, v17
	v_xor_b32_e32 v6, v15, v6
	v_or3_b32 v13, v14, v16, v6
	v_add_u32_e32 v6, 0, v13
	s_mov_b32 s0, 0x5040100
	ds_read_b64 v[6:7], v6
	s_waitcnt lgkmcnt(3)
	v_perm_b32 v9, v8, v9, s0
	s_waitcnt lgkmcnt(1)
	v_perm_b32 v8, v12, v0, s0
	v_accvgpr_read_b32 v2, a0
	v_accvgpr_read_b32 v3, a1
	v_accvgpr_read_b32 v4, a2
	v_accvgpr_read_b32 v5, a3
	v_xad_u32 v0, v13, 32, 0
	v_accvgpr_write_b32 a0, v2
	ds_read_b64 v[12:13], v0
	v_perm_b32 v15, v18, v19, s0
	v_accvgpr_write_b32 a1, v3
	v_accvgpr_write_b32 a2, v4
	v_accvgpr_write_b32 a3, v5
	v_perm_b32 v14, v20, v21, s0
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_16x16x16_f16 a[0:3], v[8:9], v[6:7], a[0:3]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x16_f16 a[0:3], v[14:15], v[12:13], a[0:3]
.LBB0_20:
	v_lshrrev_b32_e32 v0, 3, v11
	v_or3_b32 v1, v1, v0, s11
	v_lshrrev_b32_e32 v0, 2, v10
	v_or_b32_e32 v0, s12, v0
	v_cmp_gt_i32_e32 vcc, s8, v1
	v_cmp_gt_i32_e64 s[0:1], s9, v0
	s_and_b64 s[0:1], vcc, s[0:1]
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_22
	v_mul_lo_u32 v2, s9, v1
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[2:3], v[2:3], 2, s[6:7]
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshl_add_u64 v[0:1], v[0:1], 2, v[2:3]
	global_store_dwordx4 v[0:1], a[0:3], off
.LBB0_22:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel matmul
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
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
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 40
		.amdhsa_next_free_sgpr 20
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
	.size	matmul, .Lfunc_end0-matmul
	.text
	.p2alignl 6, 3212836864
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     4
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
      - .offset:         28
        .size:           4
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .value_kind:     by_value
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         48
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 56
    .max_flat_workgroup_size: 256
    .name:           matmul
    .private_segment_fixed_size: 0
    .sgpr_count:     26
    .sgpr_spill_count: 0
    .symbol:         matmul.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     40
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
