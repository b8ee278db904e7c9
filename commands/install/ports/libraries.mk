# The libraries that Tumble's players carry inside them, built from Debian's sources. ports.mk runs this in an empty folder
# of the cache, with PORT (windows, linux or web), CC and SOURCES set. It leaves include/ and libplayer.a there, and for
# Windows libassimp-5.dll.
#
# Each library is compiled directly, with only the parts that Tumble calls. Their own build systems take longer to
# configure than this takes to finish.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all
all: libplayer.a $(if $(filter windows,$(PORT)),libassimp-5.dll)

FLAGS := -w -O1 -DNDEBUG -ffunction-sections -fdata-sections -Iinclude -DSDL_DISABLE_IMMINTRIN_H -DDECLSPEC= -DBUILDING_STATIC -UEMSCRIPTEN
sources = $(patsubst $(SOURCES)/%.c,objects/%.o,$(wildcard $(addprefix $(SOURCES)/$(1)/,$(addsuffix .c,$(2)))))

# SDL2: windows, OpenGL, input and sound

SDL_PARTS := . atomic audio audio/dummy cpuinfo events file haptic hidapi joystick libm locale power render sensor stdlib \
	thread timer video video/dummy
SDL_PARTS_windows := audio/directsound audio/wasapi audio/winmm core/windows filesystem/windows joystick/windows loadso/windows locale/windows \
	thread/windows timer/windows video/windows
SDL_PARTS_linux := audio/alsa audio/pulseaudio core/unix filesystem/unix joystick/linux joystick/steam loadso/dlopen locale/unix \
	thread/pthread timer/unix video/offscreen video/x11
SDL_PARTS_web := audio/emscripten filesystem/emscripten joystick/emscripten loadso/dlopen locale/emscripten thread/generic timer/unix \
	video/emscripten
SDL_FILES_windows := thread/generic/SDL_syscond
SDL_FILES_linux := $(addprefix core/linux/SDL_,evdev evdev_capabilities evdev_kbd sandbox threadprio) misc/SDL_url misc/unix/SDL_sysurl
OBJECTS := $(call sources,libsdl2/src,$(addsuffix /*,$(SDL_PARTS) $(SDL_PARTS_$(PORT))) $(SDL_FILES_$(PORT)))
objects/libsdl2/%: FLAGS += -D_GNU_SOURCE -idirafter $(SOURCES)/libsdl2/src/video/khronos -DSDL_HAVE_BLIT_AUTO=0 \
	-DSDL_HAVE_BLIT_N_RGB565=0 -DSDL_HAVE_RLE=0 -DSDL_HAVE_YUV=0 -DSDL_dynapi_h_ -DSDL_DYNAMIC_API=0

SDL_CONFIG_windows := $(SOURCES)/libsdl2/include/SDL_config_windows.h
SDL_CONFIG_linux := $(wildcard /usr/include/$(shell gcc -print-multiarch)/SDL2/_real_SDL_config.h)
SDL_CONFIG_web := $(SOURCES)/libsdl2/include/SDL_config_emscripten.h
SDL_UNUSED := RENDER_|VULKAN|HAPTIC_|SENSOR_|POWER_|JOYSTICK_(HIDAPI|RAWINPUT|VIRTUAL|WGI)|DRIVER_(DISK|OSS|PIPEWIRE|SNDIO)
SDL_UNUSED := $(SDL_UNUSED)|WAYLAND|LIBDECOR|KMSDRM|INPUT_LINUXKD|DBUS|IBUS|FCITX|USE_IME|UDEV|LIBSAMPLERATE
SDL_UNUSED_web := |SDL_THREAD_PTHREAD
SDL_SETTINGS := $(foreach part,RENDER HAPTIC HIDAPI POWER SENSOR,SDL_$(part)_DISABLED=1)
# What the desktop has is loaded if it is there, so that the player starts on any.
SDL_SETTINGS_linux := SDL_AUDIO_DRIVER_ALSA_DYNAMIC='"libasound.so.2"' SDL_AUDIO_DRIVER_PULSEAUDIO_DYNAMIC='"libpulse.so.0"' \
	$(addprefix SDL_VIDEO_DRIVER_X11_,DYNAMIC='"libX11.so.6"' DYNAMIC_XEXT='"libXext.so.6"' DYNAMIC_XCURSOR='"libXcursor.so.1"' \
	DYNAMIC_XINPUT2='"libXi.so.6"' DYNAMIC_XFIXES='"libXfixes.so.3"' DYNAMIC_XRANDR='"libXrandr.so.2"' DYNAMIC_XSS='"libXss.so.1"')

# Pictures, sounds and fonts

OBJECTS += $(call sources,libsdl2-image,IMG*) objects/stb_image.o
objects/libsdl2-image/%: FLAGS += -DUSE_STBIMAGE -DLOAD_BMP -DLOAD_JPG -DLOAD_PCX -DLOAD_PNG -DLOAD_TGA

OBJECTS += $(call sources,libsdl2-mixer/src,* codecs/*)
objects/libsdl2-mixer/%: FLAGS += -I$(SOURCES)/libsdl2-mixer/src -I$(SOURCES)/libsdl2-mixer/src/codecs -DMUSIC_WAV \
	-DMUSIC_OGG -DOGG_USE_STB -DMUSIC_MP3_DRMP3 -DMUSIC_FLAC_DRFLAC -DMUSIC_MOD_XMP

OBJECTS += $(call sources,libxmp/src,* loaders/*)
objects/libxmp/%: FLAGS += -I$(SOURCES)/libxmp/src -DLIBXMP_NO_PROWIZARD -DLIBXMP_NO_DEPACKERS

FREETYPE_MODULES := FT_Module_Class,autofit_module FT_Driver_ClassRec,tt_driver FT_Driver_ClassRec,cff_driver \
	$(addprefix FT_Module_Class$(shell echo ,),psaux_module psnames_module pshinter_module sfnt_module) \
	FT_Renderer_Class,ft_smooth_renderer
OBJECTS += $(call sources,libsdl2-ttf,SDL_ttf) $(call sources,freetype/src,autofit/autofit cff/cff gzip/ftgzip psaux/psaux \
	pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype \
	$(addprefix base/ft,base bitmap debug glyph init mm stroke system))
objects/libsdl2-ttf/% objects/freetype/%: FLAGS += -I$(SOURCES)/freetype/include
objects/freetype/%: FLAGS += -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB -DFT_CONFIG_MODULES_H='<freetype_modules.h>'

# File formats

ZLIB := $(call sources,zlib,adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
OBJECTS += $(ZLIB) $(call sources,cgif/src,*) $(call sources,cjson,cJSON) $(call sources,expat/expat/lib,xmlparse xmlrole xmltok)
OBJECTS += $(call sources,libzstd/lib,common/* decompress/*)
objects/libzstd/%: FLAGS += -DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0
objects/cjson/%: FLAGS += -DCJSON_HIDE_SYMBOLS
objects/expat/%: FLAGS += -DXML_STATIC -DXML_NS -DXML_DTD -DXML_GE=1 -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234 \
	$(if $(filter windows,$(PORT)),,-DXML_DEV_URANDOM)

include/SDL_config.h:
	@mkdir -p include/cjson include/stb
	@cd $(SOURCES) && cp libsdl2/include/*.h libsdl2-image/SDL_image.h libsdl2-mixer/include/SDL_mixer.h libsdl2-ttf/SDL_ttf.h \
		libxmp/include/xmp.h cgif/inc/*.h expat/expat/lib/expat*.h libzstd/lib/zstd*.h zlib/zlib.h zlib/zconf.h \
		/usr/include/xxhash.h $(CURDIR)/include
	@cp $(SOURCES)/cjson/cJSON.h include/cjson && cp /usr/include/stb/stb_image.h include/stb
	@cp -R $(SOURCES)/assimp/include/assimp include && sed /cmakedefine/d include/assimp/config.h.in > include/assimp/config.h
	@touch include/expat_config.h
	@printf 'FT_USE_MODULE(%s_class)\n' $(FREETYPE_MODULES) > include/freetype_modules.h
	@{ sed -E '/^#define .*($(SDL_UNUSED)$(SDL_UNUSED_$(PORT)))/d' $(SDL_CONFIG_$(PORT)); \
		printf '#define %s\n' $(SDL_SETTINGS) $(SDL_SETTINGS_$(PORT)) | tr = ' '; } > $@

objects/%.o: $(SOURCES)/%.c | include/SDL_config.h
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@

objects/stb_image.o: | include/SDL_config.h
	@$(CC) $(FLAGS) -DSTB_IMAGE_IMPLEMENTATION -DSTBI_ONLY_PNG -DSTBI_ONLY_JPEG -DSTBI_ONLY_GIF -DSTBI_NO_STDIO \
		-DSTBI_NO_THREAD_LOCALS -x c -c include/stb/stb_image.h -o $@

libplayer.a: $(OBJECTS)
	@echo "  LINK $(PORT)/$@"
	@rm -f $@ && $(AR) qcs $@ $^

# assimp, for tumble.exe. A packed game needs none, since `tumble pack` converts its models.
# Its headers take longer to compile than its code, so each group of files is compiled as one.

ASSIMP_FORMATS := X 3DS Obj STL Ply
ASSIMP_GROUP_steps := $(addprefix PostProcessing/,ArmaturePopulate ConvertToLHProcess JoinVerticesProcess MakeVerboseFormat ProcessHelper \
	TriangulateProcess ValidateDataStructure) Common/PostStepRegistry Common/ImporterRegistry
# These two include windows.h, whose macros would rename functions of the rest.
ASSIMP_GROUP_system := Common/DefaultIOSystem Common/DefaultLogger
ASSIMP_GROUP_common := CApi/CInterfaceIOWrapper Material/MaterialSystem $(addprefix Common/,AssertHandler Assimp BaseImporter \
	BaseProcess Compression DefaultIOStream Exceptional IOSystem Importer SGSpatialSort \
	SceneCombiner ScenePreprocessor SpatialSort TargetAnimation Version material scene)
ASSIMP_GROUP_X := AssetLib/X/XFileImporter AssetLib/X/XFileParser
ASSIMP_GROUP_3DS := AssetLib/3DS/3DSConverter AssetLib/3DS/3DSLoader
ASSIMP_GROUP_Obj := $(addprefix AssetLib/Obj/ObjFile,Importer MtlImporter Parser)
ASSIMP_GROUP_STL := AssetLib/STL/STLLoader
ASSIMP_GROUP_Ply := AssetLib/Ply/PlyLoader AssetLib/Ply/PlyParser
ASSIMP_KEPT := (X|3DS|OBJ|STL|PLY)_IMPORTER|(MAKELEFTHANDED|FLIPWINDINGORDER|JOINVERTICES|TRIANGULATE|VALIDATEDS|ARMATUREPOPULATE)_PROCESS

include/revision.h: | include/SDL_config.h
	@sed 's/@ASSIMP_VERSION_MAJOR@/5/; s/@[A-Z_]*@/0/g' $(SOURCES)/assimp/revision.h.in > $@
	@grep -ohE 'ASSIMP_BUILD_NO_\w+_(IMPORTER|PROCESS)' $(SOURCES)/assimp/code/Common/*Registry.cpp | sort -u | \
		grep -vE 'NO_($(ASSIMP_KEPT))' | sed 's/.*/#define & 1/' > include/assimp_parts.h

objects/assimp-%.o: | include/revision.h
	@mkdir -p $(@D)
	@printf '#include "%s.cpp"\n' $(ASSIMP_GROUP_$*) | $(CXX) $(FLAGS) -std=gnu++17 -include assimp_parts.h -DASSIMP_BUILD_NO_EXPORT \
		-DASSIMP_BUILD_NO_OWN_ZLIB -DASSIMP_BUILD_DLL_EXPORT -DASSIMP_BUILD_SINGLETHREADED -I$(SOURCES)/assimp/code \
		-I/usr/include/utf8cpp -x c++ -c - -o $@

libassimp-5.dll: $(patsubst %,objects/assimp-%.o,common system steps $(ASSIMP_FORMATS)) $(ZLIB)
	@echo "  LINK $(PORT)/$@"
	@$(CXX) -shared -static -s -Wl,--gc-sections $^ -o $@
