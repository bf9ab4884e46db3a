; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 2048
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
	v_lshrrev_b32_e32 v10, 3, v0
	v_or_b32_e32 v1, s11, v10
	v_lshlrev_b32_e32 v6, 2, v0
	v_mul_lo_u32 v4, s10, v1
	v_and_b32_e32 v2, 28, v6
	v_ashrrev_i32_e32 v5, 31, v4
	v_lshl_add_u64 v[4:5], s[2:3], 0, v[4:5]
	v_cmp_gt_i32_e32 vcc, s8, v1
	v_cmp_gt_i32_e64 s[2:3], s10, v2
	s_and_b64 s[12:13], vcc, s[2:3]
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v3, 0
	s_and_saveexec_b64 s[0:1], s[12:13]
	s_cbranch_execz .LBB0_2
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[8:9], v[4:5], 0, v[2:3]
	global_load_dword v3, v[8:9], off
.LBB0_2:
	s_or_b64 exec, exec, s[0:1]
	s_lshl_b32 s14, s17, 5
	v_or_b32_e32 v1, s14, v10
	v_cmp_gt_i32_e64 s[0:1], s9, v1
	v_mul_lo_u32 v11, s10, v1
	s_and_b64 s[12:13], s[0:1], s[2:3]
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_4
	v_add_u32_e32 v8, v11, v2
	v_ashrrev_i32_e32 v9, 31, v8
	v_lshl_add_u64 v[8:9], s[4:5], 0, v[8:9]
	global_load_dword v7, v[8:9], off
.LBB0_4:
	s_or_b64 exec, exec, s[2:3]
	v_lshrrev_b32_e32 v12, 2, v0
	v_and_b32_e32 v6, 0x3fc, v6
	v_and_b32_e32 v8, 24, v12
	v_and_b32_e32 v1, 15, v0
	v_xor_b32_e32 v6, v6, v8
	s_sub_i32 s15, s10, 32
	v_and_b32_e32 v13, 0x80, v0
	v_add_u32_e32 v17, 0, v6
	s_cmp_lt_i32 s15, 1
	v_lshlrev_b32_e32 v15, 1, v0
	v_lshrrev_b32_e32 v16, 1, v0
	v_lshl_add_u32 v14, v1, 5, 0
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v17, v3, v7 offset1:4
	s_cbranch_scc1 .LBB0_17
	v_xor_b32_e32 v3, v15, v16
	v_and_b32_e32 v8, 24, v3
	v_lshl_add_u32 v3, v13, 2, v14
	v_add_u32_e32 v18, v3, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[6:7], v18
	v_or_b32_e32 v21, 32, v2
	v_cmp_gt_i32_e64 s[2:3], s10, v21
	s_and_b64 s[16:17], vcc, s[2:3]
	s_setprio 1
	v_mov_b32_e32 v20, 0
	v_mov_b32_e32 v19, 0
	s_and_saveexec_b64 s[12:13], s[16:17]
	s_cbranch_execz .LBB0_7
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[22:23], v[4:5], 0, v[2:3]
	global_load_dword v19, v[22:23], off offset:32
.LBB0_7:
	s_or_b64 exec, exec, s[12:13]
	v_lshlrev_b32_e32 v3, 3, v0
	v_and_b32_e32 v3, 0x200, v3
	v_add_u32_e32 v3, v14, v3
	v_add_u32_e32 v3, v3, v8
	ds_read_b64 v[8:9], v3 offset:1024
	s_setprio 0
	s_and_b64 s[12:13], s[0:1], s[2:3]
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_9
	v_add_u32_e32 v20, v21, v11
	v_ashrrev_i32_e32 v21, 31, v20
	v_lshl_add_u64 v[20:21], s[4:5], 0, v[20:21]
	global_load_dword v20, v[20:21], off
.LBB0_9:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_fp8_fp8 a[0:3], v[8:9], v[6:7], 0
	s_setprio 1
	s_setprio 0
	s_cmp_lt_u32 s15, 33
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v17, v19, v20 offset1:4
	s_cbranch_scc1 .LBB0_18
	v_add_u32_e32 v6, s14, v10
	v_mad_u64_u32 v[6:7], s[2:3], s10, v6, v[2:3]
	s_mov_b32 s16, 64
.LBB0_11:
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[8:9], v18
	v_add_u32_e32 v10, s16, v2
	v_cmp_gt_i32_e64 s[2:3], s10, v10
	s_and_b64 s[18:19], vcc, s[2:3]
	s_setprio 1
	v_mov_b32_e32 v19, 0
	v_mov_b32_e32 v7, 0
	s_and_saveexec_b64 s[12:13], s[18:19]
	s_cbranch_execz .LBB0_13
	v_ashrrev_i32_e32 v11, 31, v10
	v_lshl_add_u64 v[10:11], v[4:5], 0, v[10:11]
	global_load_dword v7, v[10:11], off
.LBB0_13:
	s_or_b64 exec, exec, s[12:13]
	ds_read_b64 v[10:11], v3 offset:1024
	s_setprio 0
	s_and_b64 s[12:13], s[0:1], s[2:3]
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_15
	v_add_u32_e32 v20, s16, v6
	v_ashrrev_i32_e32 v21, 31, v20
	v_lshl_add_u64 v[20:21], s[4:5], 0, v[20:21]
	global_load_dword v19, v[20:21], off
.LBB0_15:
	s_or_b64 exec, exec, s[2:3]
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_16x16x32_fp8_fp8 a[0:3], v[10:11], v[8:9], a[0:3]
	s_setprio 1
	s_setprio 0
	s_add_i32 s2, s16, 32
	s_cmp_lt_i32 s16, s15
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v17, v7, v19 offset1:4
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
	v_lshlrev_b32_e32 v0, 3, v0
	v_xor_b32_e32 v6, v15, v16
	v_and_b32_e32 v0, 0x200, v0
	v_and_b32_e32 v8, 24, v6
	v_add3_u32 v0, v14, v0, v8
	ds_read_b64 v[6:7], v0 offset:1024
	v_lshlrev_b32_e32 v0, 2, v13
	v_add3_u32 v0, v14, v0, v8
	ds_read_b64 v[8:9], v0
	v_accvgpr_read_b32 v2, a0
	v_accvgpr_read_b32 v3, a1
	v_accvgpr_read_b32 v4, a2
	v_accvgpr_read_b32 v5, a3
	v_accvgpr_write_b32 a0, v2
	v_accvgpr_write_b32 a1, v3
	v_accvgpr_write_b32 a2, v4
	v_accvgpr_write_b32 a3, v5
	s_waitcnt lgkmcnt(0)
	s_nop 0
	v_mfma_f32_16x16x32_fp8_fp8 a[0:3], v[6:7], v[8:9], a[0:3]
.LBB0_20:
	v_lshrrev_b32_e32 v0, 3, v13
	v_or3_b32 v1, v1, v0, s11
	v_and_or_b32 v0, v12, 28, s14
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
		.amdhsa_next_free_vgpr 28
		.amdhsa_next_free_sgpr 20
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
    .vgpr_count:     28
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
