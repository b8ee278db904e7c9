// The cubes as directly as OpenGL allows: one shader, one buffer of instances, one draw call.
#include <SDL.h>
#include <glad/gl.h>
#include <math.h>

#include "tests/bench/cubes/cubes.h"

static const char *const sources[] = {
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in mat4x3 matrix;\n"
    "layout(location = 6) in vec3 paint;\n"
    "out vec3 color;\n"
    "void main() {\n"
    "    vec3 world = matrix * vec4(position, 1.0);\n"
    "    gl_Position = vec4(world.x, world.y * 4.0 / 3.0, (world.z * 1001.0 - 2000.0) / 999.0, world.z);\n"
    "    color = min(paint * (0.5 + max(-(mat3(matrix) * normal).z, 0.0)), 1.0);\n"
    "}\n",
    "#version 330 core\n"
    "in vec3 color;\n"
    "out vec4 result;\n"
    "void main() { result = vec4(color, 1.0); }\n"};

typedef struct {
    float columns[4][3], paint[3];
} Instance;

static SDL_Window *window;
static GLuint framebuffer;

static void use_program(void) {
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void make_framebuffer(void) {
    GLuint parts[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, parts);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, parts[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, i == 0 ? GL_RGBA8 : GL_DEPTH24_STENCIL8, WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT,
                                  GL_RENDERBUFFER, parts[i]);
    }
}

static void set_attribute(GLuint index, size_t stride, size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, 3, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset); // NOLINT(performance-*)
    glVertexAttribDivisor(index, divisor);
}

// Leaves the instances' buffer bound.
static void make_cube(void) {
    float vertices[24][2][3] = {0};
    GLubyte indices[36];
    for (int i = 0; i < 24; i++) {
        int axis = i / 8;
        float side = i / 4 % 2 ? 1 : -1;
        vertices[i][0][axis] = vertices[i][1][axis] = side;
        vertices[i][0][(axis + 1) % 3] = i % 2 ? side : -side;
        vertices[i][0][(axis + 2) % 3] = i / 2 % 2 ? 1 : -1;
    }
    for (int i = 0; i < 36; i++)
        indices[i] = (GLubyte)(i / 6 * 4 + (const int[]){0, 1, 3, 0, 3, 2}[i % 6]);
    GLuint array, buffers[3];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(3, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++)
        set_attribute(i, sizeof *vertices, i * sizeof **vertices, 0);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[2]);
    for (GLuint i = 0; i < 5; i++)
        set_attribute(2 + i, sizeof(Instance), i * sizeof **vertices, 1);
}

static void render(int frame) {
    static Instance instances[CUBE_COUNT];
    for (int i = 0; i < CUBE_COUNT; i++) {
        float angle = cube_yaw(i, frame) * (float)(M_PI / 180), sine = sinf(angle), cosine = cosf(angle);
        instances[i] = (Instance){{{cosine, 0, sine}, {0, 1, 0}, {-sine, 0, cosine}, {cube_x(i), cube_y(i), CUBE_Z}},
                                  {cube_red(i) / 255, 1, 1}};
    }
    glBufferData(GL_ARRAY_BUFFER, sizeof instances, instances, GL_STREAM_DRAW);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_BYTE, NULL, CUBE_COUNT);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void draw(int frame) {
    render(frame);
    SDL_GL_SwapWindow(window);
    glFinish();
}

static int count_lit_pixels(void) {
    static Uint32 pixels[WIDTH * HEIGHT];
    render(TIMED_FRAMES - 1);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    int lit = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        lit += (pixels[i] & 0xFFFFFF) != 0;
    return lit;
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_BLUE_SIZE; channel++)
        SDL_GL_SetAttribute(channel, 8);
    window = SDL_CreateWindow("Cubes", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window) || !gladLoadGL((GLADloadfunc)(void (*)(void))SDL_GL_GetProcAddress)) {
        fprintf(stderr, "no OpenGL 3.3: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(0);
    use_program();
    make_framebuffer();
    make_cube();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    double milliseconds = time_frames(draw);
    printf("%.3f %d\n", milliseconds, count_lit_pixels());
    return 0;
}
