# ProcessPrng, as bcryptprimitives.dll has it. Wine 8 lacks it, and Rust's standard library, and so
# pydantic-core and uv, needs it. SystemFunction036 is RtlGenRandom, which takes the same arguments.
	.globl ProcessPrng
ProcessPrng:
	sub $40, %rsp
	call *__imp_SystemFunction036(%rip)
	movzbl %al, %eax
	add $40, %rsp
	ret
