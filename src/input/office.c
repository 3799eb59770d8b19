/* Tells Office's files apart by what their containers hold, and gives each to its reader. */
#include "input/office.h"

#include "input/bytes/compound.h"
#include "input/formats.h"

ReadStatus office_find_package(InputFile *zip, JitaiError **error)
{
    static const char *const MARKS[] = {"[Content_Types].xml", USUAL_WORKBOOK_PART, "mimetype"};
    ReadStatus status = READ_END;
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS) && status == READ_END; i++)
        status = file_find_member(zip, MARKS[i], error);
    return status;
}

static bool refuse_other(CorpusReading *reading, const InputFile *file, JitaiError **error)
{
    return FAIL_UNREADABLE(
        reading, error, file_name(file),
        "is an office document of a kind that is not read. Save it as xlsx, docx, CSV or text.");
}

bool office_read_package(CorpusReading *reading, InputFile *zip, JitaiError **error)
{
    g_autoptr(Package) package = package_open(zip, error);
    if (!package)
        return false;
    if (!g_strcmp0(package_kind(package), "workbook"))
        return xlsx_read(reading, package, error);
    if (!g_strcmp0(package_kind(package), "document"))
        return docx_read(reading, package, error);
    return refuse_other(reading, zip, error);
}

bool office_read_compound(CorpusReading *reading, InputFile *file, JitaiError **error)
{
    static const char *const STREAMS[] = {"EncryptedPackage", "Workbook", "Book", NULL};
    size_t found;
    g_autoptr(GBytes) content = compound_read(file, STREAMS, &found, error);
    if (!content)
        return false;
    if (!found)
        return reading_refuse_password(reading, file_name(file), error);
    if (!STREAMS[found])
        return refuse_other(reading, file, error);
    Text records = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    return xls_read(reading, file, records, error);
}
