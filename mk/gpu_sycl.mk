# The SYCL back end, by Intel's DPC++ or by AdaptiveCpp. OFFLOAD_ARCH is in the compiler's own words.

OFFLOAD_CC ?= $(firstword $(call locate,icpx) $(call locate,acpp))

MODEL := SYCL
MODEL_COMPILERS := icpx or acpp
ifneq ($(findstring acpp,$(notdir $(firstword $(OFFLOAD_CC)))),)
# It chooses the language itself, and answers --version with its host compiler's.
MODEL_LANGUAGE := -std=c++17
KERNEL_COMPILER := $(shell $(OFFLOAD_CC) --acpp-version | sed -n 's/.*\(AdaptiveCpp\) version:/\1/p')
# A launch need not pass through its scheduler's thread.
MODEL_FLAGS := $(addprefix --acpp-targets=,$(OFFLOAD_ARCH)) -DACPP_ALLOW_INSTANT_SUBMISSION=1
else
MODEL_LANGUAGE := -x c++ -std=c++17
MODEL_FLAGS := -fsycl $(addprefix -fsycl-targets=,$(OFFLOAD_ARCH))
endif

include mk/gpu_offload.mk
