# What `make install` lays out, and the source archive.

PREFIX := /usr/local
INSTALL ?= install
PACKAGE := $(BUILD)/package
DESCRIBE := $(BUILD)/packaging/describe
ARCHIVE := $(BUILD)/grove-$(VERSION).tar.gz
EXAMPLES := $(call programs,$(wildcard examples/*.c))

# Unlike the build's own, libgrove has the GPU back end, and leaves the command line to
# libgrove-program and the built-in modules to the program. Its workers are POSIX threads, because
# binding OpenMP's would leave the caller's parallel regions bound.
PROGRAM_OBJECTS := $(filter $(BUILD)/obj/src/program/%,$(LIBRARY_OBJECTS))
MODULE_OBJECTS := $(call objects,src/problems/list.c $(wildcard src/problems/*/module/*.c))
PUBLIC_OBJECTS := $(filter-out $(PROGRAM_OBJECTS) $(MODULE_OBJECTS) %/team_openmp.o %/team_pthread.o,\
    $(LIBRARY_OBJECTS)) $(call objects,src/engine/team_pthread.c) $(GPU_OBJECTS)
PUBLIC_LIBRARIES := $(PACKAGE)/libgrove-program.a $(PACKAGE)/libgrove.a
PUBLIC_LDLIBS := $(strip $(LDFLAGS) $(GPU_LDLIBS) $(ALL_LDLIBS))

$(PACKAGE)/libgrove.a: $(PUBLIC_OBJECTS) $(BUILD)/link.flags
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $(PUBLIC_OBJECTS)

$(PACKAGE)/libgrove-program.a: $(PROGRAM_OBJECTS) $(BUILD)/link.flags
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $(PROGRAM_OBJECTS)

# The number rises with a release that changes the layout of a public struct. There is no link
# named libgrove.so, so that -lgrove stays static and needs no library path.
SONAME := libgrove.so.1
SHARED ?= $(if $(filter $(OFFLOAD_MODELS),$(GPU)),0,1)
SHARED_FILES := $(if $(filter 0,$(SHARED)),,$(PACKAGE)/$(SONAME) $(PACKAGE)/grove-shared.pc)

$(PACKAGE)/$(SONAME): $(PUBLIC_OBJECTS) packaging/libgrove.map $(BUILD)/link.flags
	$(LINK) -shared -Wl,-soname,$(SONAME),--version-script,packaging/libgrove.map $(PUBLIC_LDLIBS)

NAME_RELEASE = sed -e 's/@VERSION@/$(VERSION)/' -e 's/@SONAME@/$(SONAME)/'
WITH_SETTINGS = -e '/@SETTINGS@/r $@.settings' -e '/@SETTINGS@/d'

$(PACKAGE)/%: packaging/%.in Makefile mk/install.mk
	$(call step,GEN) $(NAME_RELEASE) $< >$@

$(PACKAGE)/cmake/groveConfig.cmake: packaging/cmake/groveConfig.cmake.in $(BUILD)/link.flags
	$(call step,GEN) printf '%s\n' \
	    $(call quote,set(_grove_needs [==[$(PUBLIC_LDLIBS) $(SANITIZE_FLAGS) -lpthread]==])) \
	    >$@.settings && $(NAME_RELEASE) $(WITH_SETTINGS) $< >$@

# The library is static, so everything that it needs is under Libs.
$(PACKAGE)/grove.pc: packaging/grove.pc.in Makefile $(BUILD)/link.flags
	$(call step,GEN) { $(NAME_RELEASE) $<; printf '%s\n' \
	    $(call quote,linker=$(or $(GPU_LINKER),$(CC))) \
	    $(call quote,Libs: -L$${libdir} -lgrove $(PUBLIC_LDLIBS) $(SANITIZE_FLAGS) -lpthread); } >$@

# It finds the headers and libraries by its own place, so an installed tree may be moved.
$(PACKAGE)/grove-cc: packaging/grove-cc.in $(BUILD)/link.flags $(GPU_FLAGS)
	$(call step,GEN) printf '%s\n' $(call quote,host_compiler=$(call quote,$(CC))) \
	    $(call quote,linker=($(GPU_LINKER))) \
	    $(call quote,kernel_command=($(filter-out -Isrc/%,$(TREE_COMMAND)))) \
	    $(call quote,libraries=($(PUBLIC_LDLIBS) $(SANITIZE_FLAGS) -lpthread)) >$@.settings && \
	    sed $(WITH_SETTINGS) $< >$@

$(DESCRIBE): $(BUILD)/obj/packaging/describe.o $(GPU_OBJECTS) $(LIBRARY)
	$(LINK) $(GPU_LDLIBS) $(ALL_LDLIBS)

# $(call fill_in,manual) or $(call fill_in,completion)
fill_in = $(call step,GEN) $(DESCRIBE) $1 >$@.tables && \
    $(NAME_RELEASE) -e '/@TABLES@/r $@.tables' -e '/@TABLES@/d' $< >$@

$(PACKAGE)/grove.1: packaging/manual.roff $(DESCRIBE)
	$(call fill_in,manual)

$(PACKAGE)/completion/grove: packaging/completion.sh $(DESCRIBE)
	$(call fill_in,completion)

$(EXAMPLES): $(BUILD)/%: $(BUILD)/obj/%.o \
    $$(if $$(filter-out none,$(GPU)),$$(call tree_kernels,$(GPU),$$*.c)) $(PUBLIC_LIBRARIES)
	$(LINK) $(PUBLIC_LDLIBS)

CMAKE_FILES := $(addprefix $(PACKAGE)/cmake/,groveConfig.cmake groveConfigVersion.cmake)
PACKAGE_FILES := $(PUBLIC_LIBRARIES) $(SHARED_FILES) $(CMAKE_FILES) \
    $(addprefix $(PACKAGE)/,grove.pc grove-program.pc grove-cc grove.1 completion/grove)

programs test: $(if $(call in_area,$(filter tests/checkpoint/% tests/library/% tests/program/% tests/tree/%,$(call scripts,test))),\
    $(PACKAGE_FILES) $(EXAMPLES) $(EMULATED_EXAMPLES))

test-slow: $(EXAMPLES)

# $(call put,MODE,FILES,FOLDER)
put = $(INSTALL) -d $(call quote,$(DESTDIR)$(PREFIX)/$3) && \
    $(INSTALL) -m $1 $2 $(call quote,$(DESTDIR)$(PREFIX)/$3)

ifneq ($(filter install,$(MAKECMDGOALS)),)
ifeq ($(filter /%,$(firstword $(PREFIX))),)
$(error PREFIX=$(PREFIX) will not do; give a path from the root, such as PREFIX=$$HOME/.local)
endif
endif

.PHONY: examples install dist

examples: $(EXAMPLES)

install: $(GROVE) $(PACKAGE_FILES)
	@$(call put,755,$(GROVE) $(PACKAGE)/grove-cc,bin)
	@$(call put,644,$(wildcard include/grove/*.h),include/grove)
ifneq ($(GPU),none)
	@$(call put,644,$(DEVICE_HEADERS),include/grove/device)
	@$(call put,644,$(addprefix src/gpu/,kernel.h launch_table.h loop.h warp_loop.cuh) \
	    $(wildcard src/gpu/*_intrinsics.h),include/grove/device/gpu)
	@$(call put,644,src/gpu_offload/entry.h src/gpu_offload/directives.h,include/grove/device/gpu_offload)
	@$(call put,644,src/tree/launch.h src/tree/thread_kernel.h $(wildcard src/tree/*.cuh),include/grove/device/tree)
endif
	@$(call put,644,$(PUBLIC_LIBRARIES),lib)
	@$(if $(SHARED_FILES),$(call put,755,$(PACKAGE)/$(SONAME),lib))
	@$(call put,644,$(filter %.pc,$(PACKAGE_FILES)),lib/pkgconfig)
	@$(call put,644,$(CMAKE_FILES),lib/cmake/grove)
	@$(call put,644,$(PACKAGE)/grove.1,share/man/man1)
	@$(call put,644,$(PACKAGE)/completion/grove,share/bash-completion/completions)
	@$(call put,755,$(wildcard jobs/*),share/grove/jobs)
	@$(call put,644,$(wildcard configs/*.sh),share/grove/configs)
	@$(call put,755,configs/with,share/grove/configs)
	@$(call put,644,README.md LICENSE,share/doc/grove)
	@$(call put,644,$(wildcard docs/*.*),share/doc/grove/docs)
	@$(call put,644,$(wildcard examples/*.*),share/doc/grove/examples)
	@printf 'installed in %s\n' $(call quote,$(DESTDIR)$(PREFIX))

dist:
	@test -e .git || { echo 'make dist packs the latest commit; run it in a git clone' >&2; false; }
	@mkdir -p $(BUILD)
	git archive --prefix=grove-$(VERSION)/ --output=$(ARCHIVE) HEAD
