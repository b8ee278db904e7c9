// host MODEL: draws a model through both libraries, and prints the middle pixel and whether there is a font.
#include <stdio.h>
#include <tumble/graphics.h>
#include <tumble/scene.h>

int main(int argc, char **argv) {
    Graphics3D(64, 64, 0, 2);
    PositionEntity(CreateCamera(0), 0, 0, -2, 0);
    EntityFX(LoadMesh(argv[argc - 1], 0), 1 + 16);
    RenderWorld(1);
    printf("%06X %d\n", (unsigned)ReadPixel(32, 32, BackBuffer()) & 0xFFFFFFu, StringWidth("a") > 0);
    EndGraphics();
    return 0;
}
