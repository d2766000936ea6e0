# Builds grove with whatever is installed. `make help` lists the targets and settings.

VERSION := 0.2.0
CFLAGS ?= -O3 -g
CXXFLAGS ?= -O2 -g1

# Not taken from the environment, where conda's compilers give the name another meaning.
BUILD := build
one_word = $(subst $() ,?,$(abspath $1))
ifneq ($(words $(BUILD))$(filter $(patsubst %/,%,$(call one_word,$(BUILD)))/%,$(call one_word,.)/),1)
$(error BUILD=$(BUILD) will not do, as `make clean` removes it; name a folder of its own, with no spaces)
endif

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

include mk/functions.mk

ifneq ($(and $(CONFIG),$(filter command,$(origin CONFIG))),)
include mk/config.mk
else

# These models bring an OpenMP runtime of their own, so by default their workers are POSIX threads.
OFFLOAD_MODELS := openmp openacc sycl
ifneq ($(filter $(OFFLOAD_MODELS),$(GPU)),)
OPENMP ?= 0
endif

include mk/probe.mk
include mk/flags.mk
include mk/sources.mk
include mk/tree.mk
-include mk/gpu.mk
include mk/rules.mk
include mk/test.mk
include mk/install.mk
include mk/lint.mk

.PHONY: all run clean help

all: $(if $(wildcard $(MAIN_SOURCE)),$(GROVE),$(LIBRARY))

run: $(GROVE)
	$(GROVE) queens 18

clean:
	rm -rf $(BUILD)

help:
	@cat mk/help.txt

endif
