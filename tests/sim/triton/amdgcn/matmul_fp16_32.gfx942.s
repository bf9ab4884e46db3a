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
	v_lshlrev_b32_e32 v1, 3, v0
	v_lshrrev_b32_e32 v11, 2, v0
	s_lshl_b32 s11, s16, 5
	v_and_b32_e32 v2, 24, v1
	v_or_b32_e32 v1, 16, v11
	s_lshl_b32 s18, s17, 5
	v_or_b32_e32 v3, s11, v11
	v_or_b32_e32 v4, s11, v1
	v_or_b32_e32 v5, s18, v11
	s_mov_b64 s[24:25], s[2:3]
	s_mov_b64 s[20:21], s[6:7]
	v_or_b32_e32 v1, s18, v1
	s_mul_i32 s22, s10, s11
	v_cmp_gt_i32_e32 vcc, s8, v3
	v_cmp_gt_i32_e64 s[0:1], s8, v4
	v_cmp_gt_i32_e64 s[2:3], s9, v5
	v_mad_u64_u32 v[4:5], s[6:7], s10, v11, v[2:3]
	v_cmp_gt_i32_e64 s[14:15], s10, v2
	v_cmp_gt_i32_e64 s[12:13], s9, v1
	v_lshl_add_u32 v8, s10, 4, v4
	v_add_lshl_u32 v1, v4, s22, 1
	v_bfrev_b32_e32 v9, 1
	s_and_b64 s[6:7], vcc, s[14:15]
	s_and_b32 s25, s25, 0xffff
	s_mov_b32 s27, 0x27000
	s_mov_b32 s26, 0x7ffffffe
	v_cndmask_b32_e64 v1, v9, v1, s[6:7]
	v_add_lshl_u32 v3, v8, s22, 1
	s_and_b64 s[6:7], s[0:1], s[14:15]
	s_mul_i32 s23, s10, s18
	v_cndmask_b32_e64 v3, v9, v3, s[6:7]
	buffer_load_dwordx4 v[12:15], v1, s[24:27], 0 offen
	buffer_load_dwordx4 v[16:19], v3, s[24:27], 0 offen
	v_add_lshl_u32 v1, v4, s23, 1
	s_and_b64 s[16:17], s[2:3], s[14:15]
	s_and_b32 s5, s5, 0xffff
	s_mov_b32 s6, s26
	s_mov_b32 s7, s27
	v_cndmask_b32_e64 v1, v9, v1, s[16:17]
	v_add_lshl_u32 v3, v8, s23, 1
	s_and_b64 s[14:15], s[12:13], s[14:15]
	v_cndmask_b32_e64 v3, v9, v3, s[14:15]
	buffer_load_dwordx4 v[20:23], v1, s[4:7], 0 offen
	buffer_load_dwordx4 v[24:27], v3, s[4:7], 0 offen
	v_lshlrev_b32_e32 v5, 4, v0
	v_and_b32_e32 v6, 56, v0
	v_xor_b32_e32 v5, v5, v6
	v_and_b32_e32 v3, 32, v0
	s_sub_i32 s19, s10, 32
	v_add_u32_e32 v6, 0, v5
	v_xor_b32_e32 v5, 8, v5
	v_and_b32_e32 v1, 31, v0
	v_lshlrev_b32_e32 v0, 2, v0
	v_add_u32_e32 v7, 0, v5
	s_cmp_lt_i32 s19, 1
	v_lshrrev_b32_e32 v5, 2, v3
	s_waitcnt vmcnt(2)
	ds_write2st64_b64 v6, v[12:13], v[16:17] offset1:2
	ds_write2st64_b64 v7, v[14:15], v[18:19] offset1:2
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v6, v[20:21], v[24:25] offset0:4 offset1:6
	ds_write2st64_b64 v7, v[22:23], v[26:27] offset0:4 offset1:6
	s_cbranch_scc1 .LBB0_4
	v_or_b32_e32 v10, 32, v2
	s_add_i32 s22, s22, 32
	v_cmp_gt_i32_e64 s[14:15], s10, v10
	v_add_lshl_u32 v10, s22, v4, 1
	s_and_b64 s[6:7], vcc, s[14:15]
	v_cndmask_b32_e64 v10, v9, v10, s[6:7]
	v_add_lshl_u32 v12, s22, v8, 1
	s_and_b64 s[6:7], s[0:1], s[14:15]
	s_add_i32 s23, s23, 32
	v_cndmask_b32_e64 v20, v9, v12, s[6:7]
	v_add_lshl_u32 v4, s23, v4, 1
	s_and_b64 s[6:7], s[2:3], s[14:15]
	v_cndmask_b32_e64 v4, v9, v4, s[6:7]
	s_mov_b32 s6, s26
	s_mov_b32 s7, s27
	v_add_lshl_u32 v8, s23, v8, 1
	s_and_b64 s[14:15], s[12:13], s[14:15]
	buffer_load_dwordx4 v[12:15], v10, s[24:27], 0 offen
	buffer_load_dwordx4 v[16:19], v20, s[24:27], 0 offen
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v8, v9, v8, s[14:15]
	buffer_load_dwordx4 v[20:23], v4, s[4:7], 0 offen
	buffer_load_dwordx4 v[24:27], v8, s[4:7], 0 offen
	v_and_b32_e32 v4, 56, v0
	v_xor_b32_e32 v4, v4, v5
	v_lshl_or_b32 v10, v1, 6, v4
	v_add_u32_e32 v4, 0, v10
	ds_read2st64_b64 v[28:31], v4 offset1:4
	v_xor_b32_e32 v8, 16, v10
	v_add_u32_e32 v8, 0, v8
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[30:31], v[28:29], 0
	ds_read2st64_b64 v[28:31], v8 offset1:4
	v_xor_b32_e32 v9, 32, v10
	v_add_u32_e32 v9, 0, v9
	v_xor_b32_e32 v10, 48, v10
	v_add_u32_e32 v10, 0, v10
	s_cmp_lt_u32 s19, 33
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[30:31], v[28:29], a[0:15]
	ds_read2st64_b64 v[28:31], v9 offset1:4
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[30:31], v[28:29], a[0:15]
	ds_read2st64_b64 v[28:31], v10 offset1:4
	s_waitcnt vmcnt(2) lgkmcnt(0)
	ds_write2st64_b64 v6, v[12:13], v[16:17] offset1:2
	ds_write2st64_b64 v7, v[14:15], v[18:19] offset1:2
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v6, v[20:21], v[24:25] offset0:4 offset1:6
	ds_write2st64_b64 v7, v[22:23], v[26:27] offset0:4 offset1:6
	v_mfma_f32_32x32x8_f16 a[0:15], v[30:31], v[28:29], a[0:15]
	s_cbranch_scc1 .LBB0_5
	v_add_u32_e32 v14, s18, v11
	v_add_u32_e32 v12, 16, v14
	v_add_u32_e32 v17, s11, v11
	v_mad_u64_u32 v[12:13], s[14:15], s10, v12, v[2:3]
	v_mov_b32_e32 v16, 0x80
	v_mad_u64_u32 v[14:15], s[14:15], s10, v14, v[2:3]
	v_add_u32_e32 v11, 16, v17
	v_lshl_add_u32 v13, v14, 1, v16
	v_mad_u64_u32 v[14:15], s[14:15], s10, v11, v[2:3]
	v_lshl_add_u32 v11, v14, 1, v16
	v_mad_u64_u32 v[14:15], s[14:15], s10, v17, v[2:3]
	v_lshl_add_u32 v12, v12, 1, v16
	v_lshl_add_u32 v14, v14, 1, v16
	s_mov_b32 s22, 32
	v_bfrev_b32_e32 v15, 1
.LBB0_3:
	s_add_i32 s22, s22, 32
	v_add_u32_e32 v16, s22, v2
	v_cmp_gt_i32_e64 s[14:15], s10, v16
	s_and_b64 s[16:17], vcc, s[14:15]
	v_cndmask_b32_e64 v24, v15, v14, s[16:17]
	s_and_b64 s[16:17], s[0:1], s[14:15]
	v_cndmask_b32_e64 v25, v15, v11, s[16:17]
	s_and_b64 s[16:17], s[2:3], s[14:15]
	v_cndmask_b32_e64 v32, v15, v13, s[16:17]
	s_and_b64 s[14:15], s[12:13], s[14:15]
	v_cndmask_b32_e64 v33, v15, v12, s[14:15]
	buffer_load_dwordx4 v[16:19], v24, s[24:27], 0 offen
	buffer_load_dwordx4 v[20:23], v25, s[24:27], 0 offen
	s_waitcnt lgkmcnt(0)
	buffer_load_dwordx4 v[24:27], v32, s[4:7], 0 offen
	buffer_load_dwordx4 v[28:31], v33, s[4:7], 0 offen
	ds_read2st64_b64 v[32:35], v4 offset1:4
	v_add_u32_e32 v12, 64, v12
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[34:35], v[32:33], a[0:15]
	ds_read2st64_b64 v[32:35], v8 offset1:4
	v_add_u32_e32 v13, 64, v13
	v_add_u32_e32 v11, 64, v11
	v_add_u32_e32 v14, 64, v14
	s_cmp_lt_i32 s22, s19
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[34:35], v[32:33], a[0:15]
	ds_read2st64_b64 v[32:35], v9 offset1:4
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[34:35], v[32:33], a[0:15]
	ds_read2st64_b64 v[32:35], v10 offset1:4
	s_waitcnt vmcnt(2) lgkmcnt(0)
	ds_write2st64_b64 v6, v[16:17], v[20:21] offset1:2
	ds_write2st64_b64 v7, v[18:19], v[22:23] offset1:2
	s_waitcnt vmcnt(0)
	ds_write2st64_b64 v6, v[24:25], v[28:29] offset0:4 offset1:6
	ds_write2st64_b64 v7, v[26:27], v[30:31] offset0:4 offset1:6
	v_mfma_f32_32x32x8_f16 a[0:15], v[34:35], v[32:33], a[0:15]
	s_cbranch_scc1 .LBB0_3
	s_branch .LBB0_5
.LBB0_4:
	v_accvgpr_write_b32 a15, 0
	v_accvgpr_write_b32 a14, 0
	v_accvgpr_write_b32 a13, 0
	v_accvgpr_write_b32 a12, 0
	v_accvgpr_write_b32 a11, 0
	v_accvgpr_write_b32 a10, 0
	v_accvgpr_write_b32 a9, 0
	v_accvgpr_write_b32 a8, 0
	v_accvgpr_write_b32 a7, 0
	v_accvgpr_write_b32 a6, 0
	v_accvgpr_write_b32 a5, 0
	v_accvgpr_write_b32 a4, 0
	v_accvgpr_write_b32 a3, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a0, 0
.LBB0_5:
	s_add_i32 s10, s10, 31
	s_cmp_lt_i32 s10, 32
	s_waitcnt lgkmcnt(0)
	s_cbranch_scc1 .LBB0_7
	v_and_b32_e32 v0, 56, v0
	v_xor_b32_e32 v0, v0, v5
	v_lshl_or_b32 v0, v1, 6, v0
	v_add_u32_e32 v2, 0, v0
	ds_read2st64_b64 v[22:25], v2 offset1:4
	s_nop 0
	v_accvgpr_read_b32 v6, a0
	v_accvgpr_read_b32 v21, a15
	v_accvgpr_read_b32 v20, a14
	v_accvgpr_read_b32 v19, a13
	v_accvgpr_read_b32 v18, a12
	v_accvgpr_read_b32 v17, a11
	v_accvgpr_read_b32 v16, a10
	v_accvgpr_read_b32 v15, a9
	v_accvgpr_read_b32 v14, a8
	v_accvgpr_read_b32 v13, a7
	v_accvgpr_read_b32 v12, a6
	v_accvgpr_read_b32 v11, a5
	v_accvgpr_read_b32 v10, a4
	v_accvgpr_read_b32 v9, a3
	v_accvgpr_read_b32 v8, a2
	v_accvgpr_read_b32 v7, a1
	v_accvgpr_write_b32 a0, v6
	v_xad_u32 v2, v0, 16, 0
	v_accvgpr_write_b32 a1, v7
	v_accvgpr_write_b32 a2, v8
	v_accvgpr_write_b32 a3, v9
	v_accvgpr_write_b32 a4, v10
	v_accvgpr_write_b32 a5, v11
	v_accvgpr_write_b32 a6, v12
	v_accvgpr_write_b32 a7, v13
	v_accvgpr_write_b32 a8, v14
	v_accvgpr_write_b32 a9, v15
	v_accvgpr_write_b32 a10, v16
	v_accvgpr_write_b32 a11, v17
	v_accvgpr_write_b32 a12, v18
	v_accvgpr_write_b32 a13, v19
	v_accvgpr_write_b32 a14, v20
	v_accvgpr_write_b32 a15, v21
	ds_read2st64_b64 v[4:7], v2 offset1:4
	v_xad_u32 v2, v0, 32, 0
	s_waitcnt lgkmcnt(1)
	v_mfma_f32_32x32x8_f16 a[0:15], v[24:25], v[22:23], a[0:15]
	v_xad_u32 v0, v0, 48, 0
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[6:7], v[4:5], a[0:15]
	ds_read2st64_b64 v[4:7], v2 offset1:4
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[6:7], v[4:5], a[0:15]
	ds_read2st64_b64 v[4:7], v0 offset1:4
	s_waitcnt lgkmcnt(0)
	v_mfma_f32_32x32x8_f16 a[0:15], v[6:7], v[4:5], a[0:15]
.LBB0_7:
	v_lshrrev_b32_e32 v0, 3, v3
	s_mul_i32 s0, s9, s11
	v_or_b32_e32 v2, 16, v0
	v_or_b32_e32 v4, s18, v0
	v_or_b32_e32 v5, s11, v1
	v_mul_lo_u32 v1, s9, v1
	s_add_i32 s0, s0, s18
	v_or_b32_e32 v3, s18, v2
	v_add_u32_e32 v1, s0, v1
	v_cmp_gt_i32_e32 vcc, s8, v5
	v_cmp_gt_i32_e64 s[0:1], s9, v4
	v_cmp_gt_i32_e64 s[2:3], s9, v3
	v_add_lshl_u32 v0, v1, v0, 2
	v_bfrev_b32_e32 v3, 1
	s_and_b64 s[0:1], vcc, s[0:1]
	s_and_b32 s21, s21, 0xffff
	s_mov_b32 s23, 0x27000
	s_mov_b32 s22, 0x7ffffffe
	v_cndmask_b32_e64 v4, v3, v0, s[0:1]
	buffer_store_dwordx4 a[0:3], v4, s[20:23], 0 offen
	v_add_u32_e32 v4, 32, v0
	v_add_lshl_u32 v1, v1, v2, 2
	s_and_b64 vcc, vcc, s[2:3]
	v_add_u32_e32 v0, 0x60, v0
	v_cndmask_b32_e64 v4, v3, v4, s[0:1]
	v_cndmask_b32_e32 v1, v3, v1, vcc
	v_cndmask_b32_e32 v0, v3, v0, vcc
	buffer_store_dwordx4 a[4:7], v4, s[20:23], 0 offen
	buffer_store_dwordx4 a[8:11], v1, s[20:23], 0 offen
	buffer_store_dwordx4 a[12:15], v0, s[20:23], 0 offen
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
		.amdhsa_next_free_sgpr 28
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
  - .agpr_count:     16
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
    .max_flat_workgroup_size: 64
    .name:           matmul
    .private_segment_fixed_size: 0
    .sgpr_count:     34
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
