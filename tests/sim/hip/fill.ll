; Thread i of each block stores `value` in out[i]. The pointer leaves a gap among the arguments.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fill(i32 %value, ptr addrspace(1) %out) #0 {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %word = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %value, ptr addrspace(1) %word
  ret void
}

; Holds 200 vector registers, so two waves fit on a SIMD.
define amdgpu_kernel void @greedy() #0 {
  call void asm sideeffect "", "~{v199}"()
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,256" "amdgpu-agpr-alloc"="0" }
