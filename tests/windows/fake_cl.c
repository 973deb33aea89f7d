/* Stands in for cl.exe, which may not be redistributed. It answers the question that the real nvcc asks of
 * every host compiler, and "preprocesses" any other source by copying it. Its version is in its resource. */
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/windows_only.h"

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    TextList arguments = system_start(arena, argc, argv);
    Version version = file_version(arena, system_own_program(arena));
    Slice source = {0}, response = {0};
    if (arguments.len == 2 && fs_read(arena, arguments.items[1] + 1, 1 << 20, &response, NULL))
        arguments = text_words(arena, response.data); /* @FILE */
    VEC_EACH (const Text, argument, arguments)
        if (text_ends_with(*argument, ".cu") || text_ends_with(*argument, ".cpp"))
            fs_read(arena, *argument, 1 << 20, &source, NULL);
    if (!text_list_has(arguments, "-E") || !source.data) {
        puts("cl : Command line error D8003 : this stand-in can only preprocess");
        return 2;
    }
    int number = version.parts[0] * 100 + version.parts[1];
    if (!text_contains(source.data, "__NV_MSC_VER")) return fputs(source.data, stdout) < 0;
    printf("__NV_CPLUSPLUS 199711L\n__NV_X86_64__\n__NV_MSC_VER %d\n__NV_MSVC_LANG 201402L\n"
           "__NV_MSC_FULL_VER %d%05d\n",
           number, number, version.parts[2]);
    return 0;
}
