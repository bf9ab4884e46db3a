llama3-8b-decode-fp8 # a comment
Window = 128, sink-tokens=4 softcap=3e1 split_k=auto
