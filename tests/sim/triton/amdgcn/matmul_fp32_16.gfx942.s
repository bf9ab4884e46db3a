; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 8192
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
	v_lshlrev_b32_e32 v1, 2, v0
	v_lshrrev_b32_e32 v30, 3, v0
	v_and_b32_e32 v10, 28, v1
	v_or_b32_e32 v1, s11, v30
	v_mul_lo_u32 v2, s10, v1
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[12:13], v[2:3], 2, s[2:3]
	v_cmp_gt_i32_e32 vcc, s8, v1
	v_cmp_gt_i32_e64 s[2:3], s10, v10
	s_and_b64 s[12:13], vcc, s[2:3]
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	s_and_saveexec_b64 s[0:1], s[12:13]
	s_cbranch_execz .LBB0_2
	v_lshlrev_b32_e32 v4, 2, v10
	v_mov_b32_e32 v5, 0
	v_lshl_add_u64 v[4:5], v[12:13], 0, v[4:5]
	global_load_dwordx4 v[6:9], v[4:5], off
.LBB0_2:
	s_or_b64 exec, exec, s[0:1]
	s_lshl_b32 s14, s17, 5
	v_or_b32_e32 v1, s14, v30
	v_cmp_gt_i32_e64 s[0:1], s9, v1
	v_mul_lo_u32 v31, s10, v1
	s_and_b64 s[12:13], s[0:1], s[2:3]
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_4
	v_add_u32_e32 v2, v31, v10
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[2:3], v[2:3], 2, s[4:5]
	global_load_dwordx4 v[2:5], v[2:3], off
.LBB0_4:
	s_or_b64 exec, exec, s[2:3]
	v_lshlrev_b32_e32 v14, 4, v0
	v_and_b32_e32 v15, 0x78, v0
	v_xor_b32_e32 v14, v14, v15
	v_add_u32_e32 v36, 0, v14
	v_and_b32_e32 v1, 15, v0
	v_and_b32_e32 v11, 0x80, v0
	s_waitcnt vmcnt(0)
	ds_write_b64 v36, v[6:7]
	v_xor_b32_e32 v6, 8, v14
	s_sub_i32 s15, s10, 32
	v_add_u32_e32 v37, 0, v6
	s_cmp_lt_i32 s15, 1
	v_lshlrev_b32_e32 v32, 7, v1
	v_lshlrev_b32_e32 v34, 3, v1
	v_lshrrev_b32_e32 v35, 1, v0
	v_lshlrev_b32_e32 v33, 4, v11
	ds_write_b64 v36, v[2:3] offset:4096
	ds_write2st64_b64 v37, v[8:9], v[4:5] offset1:8
	s_cbranch_scc1 .LBB0_17
	v_and_b32_e32 v2, 24, v35
	v_xor_b32_e32 v3, v34, v2
	v_or3_b32 v2, v32, v33, v3
	v_xor_b32_e32 v4, 32, v2
	v_add_u32_e32 v38, 0, v2
	v_add_u32_e32 v39, 0, v4
	v_xor_b32_e32 v4, 64, v2
	v_xor_b32_e32 v2, 0x60, v2
	v_add_u32_e32 v40, 0, v4
	v_add_u32_e32 v41, 0, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[20:21], v38
	ds_read_b64 v[14:15], v39
	ds_read_b64 v[16:17], v40
	ds_read_b64 v[18:19], v41
	v_or_b32_e32 v46, 32, v10
	v_cmp_gt_i32_e64 s[2:3], s10, v46
	s_and_b64 s[16:17], vcc, s[2:3]
	s_setprio 1
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	s_and_saveexec_b64 s[12:13], s[16:17]
	s_cbranch_execz .LBB0_7
	v_lshlrev_b32_e32 v4, 2, v10
	v_mov_b32_e32 v5, 0
	v_lshl_add_u64 v[4:5], v[12:13], 0, v[4:5]
	global_load_dwordx4 v[6:9], v[4:5], off offset:128
.LBB0_7:
	s_or_b64 exec, exec, s[12:13]
	v_lshlrev_b32_e32 v4, 5, v0
	v_and_b32_e32 v4, 0x800, v4
	v_or3_b32 v3, v4, v32, v3
	v_xor_b32_e32 v4, 32, v3
	v_xor_b32_e32 v5, 64, v3
	v_xor_b32_e32 v22, 0x60, v3
	v_add_u32_e32 v42, 0, v3
	v_add_u32_e32 v43, 0, v4
	v_add_u32_e32 v44, 0, v5
	v_add_u32_e32 v45, 0, v22
	ds_read_b64 v[28:29], v42 offset:4096
	ds_read_b64 v[22:23], v43 offset:4096
	ds_read_b64 v[24:25], v44 offset:4096
	ds_read_b64 v[26:27], v45 offset:4096
	s_setprio 0
	s_and_b64 s[12:13], s[0:1], s[2:3]
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_9
	v_add_u32_e32 v2, v46, v31
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[2:3], v[2:3], 2, s[4:5]
	global_load_dwordx4 v[2:5], v[2:3], off
.LBB0_9:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(3)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[28:29], v[20:21], 0
	s_setprio 1
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[22:23], v[14:15], a[0:3]
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[24:25], v[16:17], a[0:3]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[26:27], v[18:19], a[0:3]
	s_setprio 0
	s_cmp_lt_u32 s15, 33
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b64 v36, v[6:7]
	ds_write_b64 v36, v[2:3] offset:4096
	ds_write2st64_b64 v37, v[8:9], v[4:5] offset1:8
	s_cbranch_scc1 .LBB0_18
	v_add_u32_e32 v2, s14, v30
	v_mad_u64_u32 v[14:15], s[2:3], s10, v2, v[10:11]
	s_mov_b32 s16, 64
.LBB0_11:
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[22:23], v38
	ds_read_b64 v[16:17], v39
	ds_read_b64 v[18:19], v40
	ds_read_b64 v[20:21], v41
	v_add_u32_e32 v8, s16, v10
	v_cmp_gt_i32_e64 s[2:3], s10, v8
	s_and_b64 s[18:19], vcc, s[2:3]
	s_setprio 1
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v5, 0
	s_and_saveexec_b64 s[12:13], s[18:19]
	s_cbranch_execz .LBB0_13
	v_ashrrev_i32_e32 v9, 31, v8
	v_lshl_add_u64 v[2:3], v[8:9], 2, v[12:13]
	global_load_dwordx4 v[2:5], v[2:3], off
.LBB0_13:
	s_or_b64 exec, exec, s[12:13]
	ds_read_b64 v[30:31], v42 offset:4096
	ds_read_b64 v[24:25], v43 offset:4096
	ds_read_b64 v[26:27], v44 offset:4096
	ds_read_b64 v[28:29], v45 offset:4096
	s_setprio 0
	s_and_b64 s[12:13], s[0:1], s[2:3]
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v9, 0
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_15
	v_add_u32_e32 v6, s16, v14
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[6:7], v[6:7], 2, s[4:5]
	global_load_dwordx4 v[6:9], v[6:7], off
.LBB0_15:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(3)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[30:31], v[22:23], a[0:3]
	s_setprio 1
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[24:25], v[16:17], a[0:3]
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[26:27], v[18:19], a[0:3]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[28:29], v[20:21], a[0:3]
	s_setprio 0
	s_add_i32 s2, s16, 32
	s_cmp_lt_i32 s16, s15
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b64 v36, v[2:3]
	ds_write_b64 v36, v[6:7] offset:4096
	ds_write2st64_b64 v37, v[4:5], v[8:9] offset1:8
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
	v_lshlrev_b32_e32 v6, 5, v0
	v_and_b32_e32 v7, 24, v35
	v_and_b32_e32 v6, 0x800, v6
	v_xor_b32_e32 v10, v34, v7
	v_or3_b32 v18, v32, v6, v10
	v_or3_b32 v10, v32, v33, v10
	v_xad_u32 v6, v18, 64, 0
	v_xad_u32 v12, v18, 32, 0
	v_add_u32_e32 v8, 0, v18
	v_add_u32_e32 v14, 0, v10
	ds_read_b64 v[6:7], v6 offset:4096
	ds_read_b64 v[8:9], v8 offset:4096
	ds_read_b64 v[12:13], v12 offset:4096
	ds_read_b64 v[14:15], v14
	v_accvgpr_read_b32 v2, a0
	v_accvgpr_read_b32 v3, a1
	v_accvgpr_read_b32 v4, a2
	v_accvgpr_read_b32 v5, a3
	v_xad_u32 v16, v10, 32, 0
	v_accvgpr_write_b32 a0, v2
	ds_read_b64 v[16:17], v16
	v_xad_u32 v19, v10, 64, 0
	v_accvgpr_write_b32 a1, v3
	v_accvgpr_write_b32 a2, v4
	v_accvgpr_write_b32 a3, v5
	ds_read_b64 v[2:3], v19
	v_xor_b32_e32 v4, 0x60, v18
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[8:9], v[14:15], a[0:3]
	v_add_u32_e32 v4, 0, v4
	ds_read_b64 v[4:5], v4 offset:4096
	v_xor_b32_e32 v8, 0x60, v10
	s_waitcnt lgkmcnt(2)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[12:13], v[16:17], a[0:3]
	v_add_u32_e32 v8, 0, v8
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[6:7], v[2:3], a[0:3]
	ds_read_b64 v[2:3], v8
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x8_xf32 a[0:3], v[4:5], v[2:3], a[0:3]
.LBB0_20:
	v_lshrrev_b32_e32 v2, 3, v11
	v_lshrrev_b32_e32 v0, 2, v0
	v_or3_b32 v1, v1, v2, s11
	v_and_or_b32 v0, v0, 28, s14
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
		.amdhsa_next_free_vgpr 52
		.amdhsa_next_free_sgpr 20
		.amdhsa_accum_offset 48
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
    .vgpr_count:     52
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
