"""Named cells and tables of a workbook opened in openpyxl."""


def named(book, name):
    ((sheet, cell),) = book.defined_names[name].destinations
    return book[sheet][cell].value


def table_rows(book, name):
    sheet = next(sheet for sheet in book if name in sheet.tables)
    headers, *rows = ([cell.value for cell in row] for row in sheet[sheet.tables[name].ref])
    return [dict(zip(headers, row, strict=True)) for row in rows]
