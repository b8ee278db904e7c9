// Banks: blocks of bytes.
#include "generated/runtime/banks.h"

#include "commands/runtime/bytes.h"
#include "commands/runtime/stream.h"
#include "core/base/memory.h"

/*: topic Banks */

/*: kind bank struct Bank *
    @noun a bank
    @from CreateBank
 */
typedef struct Bank {
    Resource resource;
    uint8_t *bytes;
    int32_t size;
} Bank;

static const char *destroy_bank(Resource *resource) {
    memory_free(((Bank *)resource)->bytes);
    memory_free(resource);
    return NULL;
}

// The bytes from an offset, or NULL after refusing the command if they are not all in the bank.
static uint8_t *bytes_at(const Bank *bank, int32_t offset, int32_t count) {
    if (offset >= 0 && offset <= bank->size - count)
        return bank->bytes + offset;
    command_fail("offset %d is out of range: %d byte%s from there must lie within the bank's %d", offset, count,
                 count == 1 ? "" : "s", bank->size);
    return NULL;
}

static Number peek(const Bank *bank, int32_t offset, int32_t size) {
    const uint8_t *bytes = bytes_at(bank, offset, size);
    return bytes ? bytes_read_number(bytes, size) : (Number){0};
}

static void poke(const Bank *bank, int32_t offset, int32_t size, Number number) {
    uint8_t *bytes = bytes_at(bank, offset, size);
    if (bytes)
        bytes_write_number(bytes, size, number);
}

/*: CreateBank(size=0) -> bank
    Makes a block of bytes, all 0.
    size: [0..1073741824] How many.
    @see FreeBank, ResizeBank
 */
int32_t do_CreateBank(int32_t size) {
    Bank *bank = memory_allocate(sizeof *bank);
    if (!bank || !(bank->bytes = memory_allocate((size_t)size))) {
        memory_free(bank);
        return command_fail_memory();
    }
    bank->size = size;
    return resource_add(&bank->resource, KIND_BANK, destroy_bank);
}

/*: FreeBank(bank:bank?)
    Frees a bank.
    bank: The bank.
    @frees
 */
void do_FreeBank(Bank *bank) {
    if (bank)
        resource_free(&bank->resource);
}

/*: BankSize(bank:bank) -> int
    How many bytes a bank has.
    bank: The bank.
 */
int32_t do_BankSize(Bank *bank) {
    return bank->size;
}

/*: ResizeBank(bank:bank, size)
    Changes a bank's size. It keeps the bytes that fit, and new ones are 0.
    bank: The bank.
    size: [0..1073741824] Its new size.
 */
void do_ResizeBank(Bank *bank, int32_t size) {
    uint8_t *bytes = memory_resize(bank->bytes, (size_t)size + 1);
    if (!bytes) {
        command_fail_memory();
        return;
    }
    if (size > bank->size)
        memset(bytes + bank->size, 0, (size_t)(size - bank->size));
    bank->bytes = bytes;
    bank->size = size;
}

/*: CopyBank(source:bank, source_offset, destination:bank, destination_offset, count)
    Copies bytes between banks, or within one; the two ranges may overlap.
    source, destination: The banks.
    source_offset, destination_offset: Where the bytes start, counting from 0.
    count: [0..] How many.
 */
void do_CopyBank(Bank *source, int32_t source_offset, Bank *destination, int32_t destination_offset, int32_t count) {
    const uint8_t *from = bytes_at(source, source_offset, count);
    uint8_t *to = bytes_at(destination, destination_offset, count);
    if (from && to)
        memmove(to, from, (size_t)count);
}

/*: ReadBytes(bank:bank, file:file, offset, count) -> int
    Reads bytes from a file into a bank, and gives how many there were.
    bank: The bank.
    file: The file.
    offset: Where they go in the bank.
    count: [0..] How many to read.
 */
int32_t do_ReadBytes(Bank *bank, Stream *file, int32_t offset, int32_t count) {
    uint8_t *bytes = bytes_at(bank, offset, count);
    return bytes ? (int32_t)stream_read(file, bytes, (size_t)count) : 0;
}

/*: WriteBytes(bank:bank, file:file, offset, count) -> int
    Writes bytes from a bank to a file, and gives how many.
    bank: The bank.
    file: The file.
    offset: Where they start in the bank.
    count: [0..] How many to write.
 */
int32_t do_WriteBytes(Bank *bank, Stream *file, int32_t offset, int32_t count) {
    const uint8_t *bytes = bytes_at(bank, offset, count);
    return bytes && stream_write(file, bytes, (size_t)count) ? count : 0;
}

/*: PeekByte(bank:bank, offset) -> int
    Reads a byte, from 0 to 255.
    bank: The bank.
    offset: Where it is, in bytes from 0.
 */
int32_t do_PeekByte(Bank *bank, int32_t offset) {
    return peek(bank, offset, 1).i;
}

/*: PokeByte(bank:bank, offset, value)
    Writes a byte, from 0 to 255.
    bank: The bank.
    offset: Where it goes, in bytes from 0.
    value: The number, of which only the low bits count.
 */
void do_PokeByte(Bank *bank, int32_t offset, int32_t value) {
    poke(bank, offset, 1, (Number){.i = value});
}

/*: PeekShort(bank:bank, offset) -> int
    Reads a 2-byte number, from 0 to 65535.
    bank: The bank.
    offset: Where it is, in bytes from 0.
 */
int32_t do_PeekShort(Bank *bank, int32_t offset) {
    return peek(bank, offset, 2).i;
}

/*: PokeShort(bank:bank, offset, value)
    Writes a 2-byte number, from 0 to 65535.
    bank: The bank.
    offset: Where it goes, in bytes from 0.
    value: The number, of which only the low bits count.
 */
void do_PokeShort(Bank *bank, int32_t offset, int32_t value) {
    poke(bank, offset, 2, (Number){.i = value});
}

/*: PeekInt(bank:bank, offset) -> int
    Reads a 4-byte int.
    bank: The bank.
    offset: Where it is, in bytes from 0.
 */
int32_t do_PeekInt(Bank *bank, int32_t offset) {
    return peek(bank, offset, 4).i;
}

/*: PokeInt(bank:bank, offset, value)
    Writes a 4-byte int.
    bank: The bank.
    offset: Where it goes, in bytes from 0.
    value: The number.
 */
void do_PokeInt(Bank *bank, int32_t offset, int32_t value) {
    poke(bank, offset, 4, (Number){.i = value});
}

/*: PeekFloat(bank:bank, offset) -> float
    Reads a 4-byte float.
    bank: The bank.
    offset: Where it is, in bytes from 0.
 */
float do_PeekFloat(Bank *bank, int32_t offset) {
    return peek(bank, offset, 4).f;
}

/*: PokeFloat(bank:bank, offset, value#)
    Writes a 4-byte float.
    bank: The bank.
    offset: Where it goes, in bytes from 0.
    value: The number.
 */
void do_PokeFloat(Bank *bank, int32_t offset, float value) {
    poke(bank, offset, 4, (Number){.f = value});
}
