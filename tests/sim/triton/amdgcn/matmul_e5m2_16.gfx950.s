; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 2048
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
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
	v_lshrrev_b32_e32 v8, 3, v0
	v_and_b32_e32 v1, 7, v0
	v_or_b32_e32 v3, s11, v8
	v_lshlrev_b32_e32 v2, 2, v1
	v_mul_lo_u32 v4, s10, v3
	v_ashrrev_i32_e32 v5, 31, v4
	v_cmp_gt_i32_e64 s[0:1], s8, v3
	s_cmp_gt_i32 s10, 0
	v_cmp_gt_i32_e32 vcc, s10, v2
	v_lshl_add_u64 v[4:5], s[2:3], 0, v[4:5]
	s_cselect_b64 s[2:3], -1, 0
	s_and_b64 s[12:13], vcc, s[0:1]
	s_and_b64 s[12:13], s[12:13], s[2:3]
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v3, 0
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_2
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[10:11], v[4:5], 0, v[2:3]
	global_load_dword v3, v[10:11], off
.LBB0_2:
	s_or_b64 exec, exec, s[2:3]
	s_lshl_b32 s14, s17, 5
	v_or_b32_e32 v14, s14, v2
	v_cmp_gt_i32_e64 s[2:3], s9, v14
	v_cmp_gt_i32_e32 vcc, s10, v8
	v_mul_lo_u32 v16, s9, v8
	s_and_b64 s[16:17], s[2:3], vcc
	s_and_saveexec_b64 s[12:13], s[16:17]
	s_cbranch_execz .LBB0_4
	v_add_u32_e32 v6, v16, v14
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[6:7], s[4:5], 0, v[6:7]
	global_load_dword v6, v[6:7], off
.LBB0_4:
	s_or_b64 exec, exec, s[12:13]
	v_lshlrev_b32_e32 v7, 2, v0
	v_and_b32_e32 v7, 0x2fc, v7
	v_bfe_i32 v10, v0, 6, 1
	s_movk_i32 s12, 0x108
	v_and_b32_e32 v9, 64, v0
	v_bitop3_b32 v7, v10, v7, s12 bitop3:0x6c
	s_sub_i32 s15, s10, 32
	v_add_u32_e32 v12, 0, v7
	s_cmp_gt_i32 s15, 0
	v_lshlrev_b32_e32 v17, 4, v0
	v_lshlrev_b32_e32 v18, 3, v0
	v_and_b32_e32 v10, 16, v0
	v_lshrrev_b32_e32 v11, 2, v9
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v12, v3, v6 offset1:4
	s_cbranch_scc1 .LBB0_6
	v_and_b32_e32 v3, 0x2e0, v17
	v_and_b32_e32 v13, 8, v18
	v_and_b32_e32 v7, 16, v0
	v_lshrrev_b32_e32 v6, 2, v9
	s_mov_b64 s[12:13], 0
	s_branch .LBB0_7
.LBB0_6:
	s_mov_b64 s[12:13], -1
.LBB0_7:
	v_and_b32_e32 v9, 0x80, v0
	v_mov_b32_e32 v19, 0
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a2, 0
	s_andn2_b64 vcc, exec, s[12:13]
	v_accvgpr_write_b32 a3, 0
	s_cbranch_vccnz .LBB0_21
	v_or_b32_e32 v3, 32, v2
	v_cmp_gt_i32_e32 vcc, s10, v3
	s_and_b64 s[16:17], s[0:1], vcc
	v_mov_b32_e32 v20, 0
	s_and_saveexec_b64 s[12:13], s[16:17]
	s_cbranch_execz .LBB0_10
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[6:7], v[4:5], 0, v[2:3]
	global_load_dword v20, v[6:7], off offset:32
.LBB0_10:
	s_or_b64 exec, exec, s[12:13]
	v_lshrrev_b32_e32 v6, 1, v0
	v_lshlrev_b32_e32 v3, 5, v1
	v_and_b32_e32 v6, 24, v6
	v_bfe_i32 v7, v0, 3, 1
	v_lshlrev_b32_e32 v13, 2, v9
	s_movk_i32 s17, 0x108
	v_bitop3_b32 v6, v7, v6, s17 bitop3:0x6c
	v_add3_u32 v3, 0, v3, v13
	v_add_u32_e32 v15, v3, v6
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[6:7], v15
	v_or_b32_e32 v3, 32, v8
	v_cmp_gt_i32_e32 vcc, s10, v3
	s_lshl_b32 s16, s9, 5
	s_and_b64 s[18:19], s[2:3], vcc
	s_and_saveexec_b64 s[12:13], s[18:19]
	s_cbranch_execz .LBB0_12
	v_add3_u32 v22, v16, s16, v14
	v_ashrrev_i32_e32 v23, 31, v22
	v_lshl_add_u64 v[22:23], s[4:5], 0, v[22:23]
	global_load_dword v19, v[22:23], off
.LBB0_12:
	s_or_b64 exec, exec, s[12:13]
	v_and_b32_e32 v3, 0x2e0, v17
	v_and_b32_e32 v13, 8, v18
	v_bfe_i32 v14, v0, 4, 1
	v_bitop3_b32 v14, v14, v13, s17 bitop3:0x6c
	v_add3_u32 v16, 0, v3, v11
	v_add_u32_e32 v14, v16, v14
	ds_read_b64_tr_b8 v[16:17], v14 offset:1024
	s_cmp_lt_u32 s15, 33
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v12, v20, v19 offset1:4
	v_mfma_f32_16x16x32_bf8_bf8 a[0:3], v[16:17], v[6:7], 0
	s_cbranch_scc1 .LBB0_20
	v_or_b32_e32 v6, 64, v8
	v_mul_lo_u32 v6, s9, v6
	s_mov_b32 s17, 64
	v_add_u32_e32 v16, s14, v6
.LBB0_14:
	v_add_u32_e32 v6, s17, v2
	v_cmp_gt_i32_e32 vcc, s10, v6
	s_and_b64 s[18:19], s[0:1], vcc
	v_mov_b32_e32 v18, 0
	v_mov_b32_e32 v17, 0
	s_and_saveexec_b64 s[12:13], s[18:19]
	s_cbranch_execz .LBB0_16
	v_ashrrev_i32_e32 v7, 31, v6
	v_lshl_add_u64 v[6:7], v[4:5], 0, v[6:7]
	global_load_dword v17, v[6:7], off
.LBB0_16:
	s_or_b64 exec, exec, s[12:13]
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b64 v[6:7], v15
	v_add_u32_e32 v19, s17, v8
	v_cmp_gt_i32_e32 vcc, s10, v19
	s_and_b64 s[18:19], s[2:3], vcc
	s_and_saveexec_b64 s[12:13], s[18:19]
	s_cbranch_execz .LBB0_18
	v_add_u32_e32 v18, v2, v16
	v_ashrrev_i32_e32 v19, 31, v18
	v_lshl_add_u64 v[18:19], s[4:5], 0, v[18:19]
	global_load_dword v18, v[18:19], off
.LBB0_18:
	s_or_b64 exec, exec, s[12:13]
	ds_read_b64_tr_b8 v[20:21], v14 offset:1024
	s_add_i32 s12, s17, 32
	s_cmp_lt_i32 s17, s15
	v_add_u32_e32 v16, s16, v16
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write2st64_b32 v12, v17, v18 offset1:4
	v_mfma_f32_16x16x32_bf8_bf8 a[0:3], v[20:21], v[6:7], a[0:3]
	s_cbranch_scc0 .LBB0_20
	s_mov_b32 s17, s12
	s_branch .LBB0_14
.LBB0_20:
	v_mov_b32_e32 v7, v10
	v_mov_b32_e32 v6, v11
.LBB0_21:
	v_mov_b32_e32 v2, 0x108
	v_cmp_eq_u32_e32 vcc, 0, v7
	v_add_u32_e32 v3, 0, v3
	s_waitcnt lgkmcnt(0)
	v_cndmask_b32_e64 v2, v2, 0, vcc
	v_xor_b32_e32 v2, v2, v13
	v_add3_u32 v2, v3, v6, v2
	s_barrier
	ds_read_b64_tr_b8 v[2:3], v2 offset:1024
	s_add_i32 s10, s10, 31
	s_cmp_lt_i32 s10, 32
	s_movk_i32 s0, 0x108
	s_cbranch_scc1 .LBB0_23
	v_lshrrev_b32_e32 v5, 1, v0
	v_and_b32_e32 v5, 24, v5
	v_bfe_i32 v6, v0, 3, 1
	v_lshl_add_u32 v1, v1, 5, 0
	v_lshlrev_b32_e32 v4, 2, v9
	v_bitop3_b32 v5, v6, v5, s0 bitop3:0x6c
	v_add3_u32 v1, v1, v4, v5
	ds_read_b64 v[4:5], v1
	v_accvgpr_read_b32 v14, a0
	v_accvgpr_read_b32 v15, a1
	v_accvgpr_read_b32 v16, a2
	v_accvgpr_read_b32 v17, a3
	v_accvgpr_write_b32 a0, v14
	v_accvgpr_write_b32 a1, v15
	v_accvgpr_write_b32 a2, v16
	v_accvgpr_write_b32 a3, v17
	s_waitcnt lgkmcnt(0)
	s_nop 0
	v_mfma_f32_16x16x32_bf8_bf8 a[0:3], v[2:3], v[4:5], a[0:3]
.LBB0_23:
	v_and_b32_e32 v1, 15, v0
	s_waitcnt lgkmcnt(0)
	v_lshrrev_b32_e32 v2, 3, v9
	v_lshrrev_b32_e32 v0, 2, v0
	v_or3_b32 v1, v1, v2, s11
	v_and_or_b32 v0, v0, 28, s14
	v_cmp_gt_i32_e32 vcc, s8, v1
	v_cmp_gt_i32_e64 s[0:1], s9, v0
	s_and_b64 s[0:1], vcc, s[0:1]
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_25
	v_mul_lo_u32 v2, s9, v1
	v_ashrrev_i32_e32 v3, 31, v2
	v_lshl_add_u64 v[2:3], v[2:3], 2, s[6:7]
	v_ashrrev_i32_e32 v1, 31, v0
	v_lshl_add_u64 v[0:1], v[0:1], 2, v[2:3]
	global_store_dwordx4 v[0:1], a[0:3], off
.LBB0_25:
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
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
