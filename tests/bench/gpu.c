/* Usage: gpu TEXTBOOK SHADER...
 * Times each GLSL file from /shader beside the textbook's noise, in compute shaders through EGL. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 2048, ROUNDS = 7, CONTESTANTS = 3 };

/* A pass takes at least this long, so that starting it does not count. */
#define LEAST_SECONDS 0.02

/* Every component is used, so that the compiler can drop none. */
static const char *const samplers[CONTESTANTS] = {"textbook(uv)",
                                                  "dot(noisetile(uv, 0.0, 0.0), vec3(1))",
                                                  "dot(noisetile(uv, 0.37, 0.0), vec3(1))"};

static const char kernel[] =
    "layout(local_size_x = 16, local_size_y = 16) in;\n"
    "layout(std430, binding = 0) writeonly buffer Out { float sums[]; };\n"
    "layout(location = 0) uniform int repeats;\n"
    "void main() {\n"
    "    uvec2 id = gl_GlobalInvocationID.xy, side = 16u * gl_NumWorkGroups.xy;\n"
    "    float sum = 0.0;\n"
    "    for (int i = 0; i < repeats; i++) {\n"
    "        vec2 uv = vec2(id) / vec2(side) + vec2(0.013, 0.007) * float(i);\n"
    "        sum += ";
static const char ending[] = ";\n    }\n    sums[id.y * side.x + id.x] = sum;\n}\n";

static void require(int holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "gpu: %s\n", complaint);
        exit(1);
    }
}

static char *read_text(const char *path)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "r");
    require(file != NULL && getdelim(&text, &size, '\0', file) > 0, path);
    fclose(file);
    return text;
}

static void open_first_device(void)
{
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device = NULL;
    EGLint count = 0;
    require(query != NULL && query(1, &device, &count) && count > 0, "EGL has no device");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    require(eglInitialize(display, NULL, NULL) == EGL_TRUE, "EGL can't open its first device");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context != EGL_NO_CONTEXT &&
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
            "the device has no OpenGL ES 3.1");

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(float[SIDE][SIDE]), NULL, GL_STREAM_COPY);
}

static GLuint compile(const char *shader, const char *textbook, const char *sampler)
{
    const char *const parts[] = {"#version 310 es\n", shader, textbook, kernel, sampler, ending};
    const GLuint program =
        glCreateShaderProgramv(GL_COMPUTE_SHADER, sizeof parts / sizeof *parts, parts);
    GLint is_linked = 0;
    char log[4096] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(is_linked, log);
    return program;
}

static double seconds_of_pass(GLuint program, int repeats)
{
    struct timespec start;
    struct timespec end;
    glUseProgram(program);
    glUniform1i(0, repeats);
    clock_gettime(CLOCK_MONOTONIC, &start);
    glDispatchCompute(SIDE / 16, SIDE / 16, 1);
    glFinish();
    clock_gettime(CLOCK_MONOTONIC, &end);
    require(glGetError() == GL_NO_ERROR, "a pass failed");
    return (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The contestants take turns, so that a change of the GPU's clock meets them all. */
static void print_row(const char *path, const char *textbook)
{
    char *shader = read_text(path);
    GLuint programs[CONTESTANTS];
    for (int k = 0; k < CONTESTANTS; k++) {
        programs[k] = compile(shader, textbook, samplers[k]);
        seconds_of_pass(programs[k], 1);
    }
    free(shader);
    int repeats = 1;
    while (seconds_of_pass(programs[0], repeats) < LEAST_SECONDS) {
        repeats *= 2;
    }
    double rates[CONTESTANTS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int k = 0; k < CONTESTANTS; k++) {
            rates[k][round] = 1e-9 * SIDE * SIDE * repeats / seconds_of_pass(programs[k], repeats);
        }
    }
    printf("| %s |", path);
    for (int k = 0; k < CONTESTANTS; k++) {
        qsort(rates[k], ROUNDS, sizeof **rates, by_value);
        printf(" %.3g (%.2fx) |", rates[k][ROUNDS / 2],
               rates[k][ROUNDS / 2] / rates[0][ROUNDS / 2]);
    }
    puts("");
}

int main(int argc, char **argv)
{
    require(argc > 2, "give the textbook's file, and then the shaders");
    open_first_device();
    printf("| 10⁹ samples a second on %s | textbook | with the gradient | and moving |\n"
           "|---|---:|---:|---:|\n",
           glGetString(GL_RENDERER));
    char *textbook = read_text(argv[1]);
    for (int i = 2; i < argc; i++) {
        print_row(argv[i], textbook);
    }
    free(textbook);
    return 0;
}
