import io
from datetime import datetime

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from bootstrapping import InputError
from bootstrapping.sheets import Choices, fill_sheet, read_sheet, write_sheet
from tests.support.workbooks import book, by_hand, saved, strict


def filled(model, data, *columns, name=""):
    sheet = read_sheet(data, "a.xlsx", script="Armn", choices=Choices(columns={"name": columns}))
    return write_sheet(sheet, fill_sheet(model, sheet), name)


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


@pytest.fixture(scope="module")
def register():
    made = openpyxl.Workbook()
    sheet = made.active
    sheet.title = "Our people"
    sheet.append(["Register"])
    sheet.merge_cells("A1:F1")
    sheet.append(["id", "name", "born", "paid", "twice", "city"])
    sheet.append(["007", "Լիմա", datetime(1990, 5, 1), 1.5, '=D3*2&"D3"', "Բերլին"])
    sheet.append([])
    sheet.append([42, "=Lima", None, True, "=SUM($D$3:D4,Totals!D1)"])
    sheet["B5"].data_type, sheet["A5"].number_format = "s", "00000"
    sheet["B3"].font, sheet["D3"].comment = Font(bold=True), Comment("In cash", "Ani")
    sheet["C3"].hyperlink = "https://example.org"
    sheet.column_dimensions["C"].width = 33
    sheet.freeze_panes = "D3"
    sheet.add_table(Table(displayName="People", ref="A2:F5"))
    sheet.conditional_formatting.add("D3:D5", FormulaRule(["$D3>1"], font=Font(italic=True)))
    sheet.add_data_validation(DataValidation(type="list", formula1="$F$3:$F$5", sqref="D3:D5"))
    totals = made.create_sheet("Totals")
    totals.append(["=SUM('Our people'!D:D)", "=D1", None, 5])
    chart = BarChart()
    chart.add_data(Reference(sheet, 4, 3, 4, 5))
    totals.add_chart(chart)
    made.defined_names["Paid"] = DefinedName("Paid", attr_text="'Our people'!$D$3:$D$5")
    return saved(made)


@pytest.fixture(scope="module")
def after(model, register):
    return opened(filled(model, register, "name", "city"))


def test_cells_keep_their_rows_types_and_formats(after):
    sheet = after["Our people"]
    assert [cell.value for cell in sheet[2]] == [
        *["id", "name", "name spelling", "name confidence", "name source", "born", "paid"],
        *["twice", "city", "city spelling", "city confidence", "city source"],
    ]
    places = ["A3", "C3", "F3", "G3", "J3", "C4", "A5", "G5", "J5"]
    values = ["007", "Lima", datetime(1990, 5, 1), 1.5, "Berlin", None, 42, True, None]
    assert [sheet[place].value for place in places] == values
    assert 0 < sheet["D3"].value < 1
    assert sheet["A5"].number_format == "00000"
    assert sheet["B3"].font.bold
    assert (sheet["C5"].value, sheet["C5"].data_type) == ("=Lima", "s")
    assert sheet["G3"].comment.text == "In cash"
    assert sheet["F3"].hyperlink.target == "https://example.org"


def test_what_points_at_a_column_follows_it(after):
    sheet, totals = after.worksheets
    assert (sheet["H3"].value, sheet["H5"].value) == ('=G3*2&"D3"', "=SUM($G$3:G4,Totals!D1)")
    assert [cell.value for cell in totals[1]] == ["=SUM('Our people'!G:G)", "=D1", None, 5]
    assert totals._charts[0].series[0].val.numRef.f == "'Our people'!$G$3:$G$5"
    assert after.defined_names["Paid"].attr_text == "'Our people'!$G$3:$G$5"
    assert (str(sheet.merged_cells), sheet.freeze_panes) == ("A1:I1", "G3")
    assert sheet.column_dimensions["F"].width == 33
    [shading] = sheet.conditional_formatting
    assert (str(shading.sqref), shading.rules[0].formula) == ("G3:G5", ["$G3>1"])
    [validation] = sheet.data_validations.dataValidation
    assert (str(validation.sqref), validation.formula1) == ("G3:G5", "$I$3:$I$5")
    table = sheet.tables["People"]
    assert (table.ref, table.autoFilter.ref) == ("A2:L5", "A2:L5")
    assert table.column_names == [cell.value for cell in sheet[2]]
    assert len({column.id for column in table.tableColumns}) == 12


def test_a_workbook_can_be_written_as_text(model, register):
    lines = filled(model, register, "name", name="a.csv").decode("utf-8-sig").splitlines()
    assert [line.split(",")[0] for line in lines] == ["Register", "id", "007", "", "00042"]
    assert ",1990-05-01,1.5," in lines[2]
    assert lines[4].startswith("00042,'=Lima,'=Lima,")


def test_a_strict_workbook_is_filled(model):
    sheet = opened(filled(model, strict(book(Names=[["Լիմա", 3]])), "A"))["Names"]
    assert (sheet["B1"].value, sheet["E1"].value) == ("Lima", 3)


def test_spellings_go_after_merged_names(model):
    made = opened(book(Names=[["name", None, "age"], ["Լիմա", None, 3]]))
    for row in (1, 2):
        made["Names"].merge_cells(f"A{row}:B{row}")
    sheet = opened(filled(model, saved(made), "name"))["Names"]
    assert (sheet["C2"].value, sheet["F2"].value) == ("Lima", 3)


def test_a_workbook_that_would_fill_the_memory_is_refused_when_read():
    made = opened(book(Names=[["Լիմա"]]))
    made["Names"].merged_cells.add("C1:XFD1048576")
    with pytest.raises(InputError, match="more than 2,000,000 cells"):
        read_sheet(saved(made), "a.xlsx", script="Armn")


def test_a_workbook_as_excel_stores_it_is_filled(model):
    """With texts apart from cells, shared formulas, and cells that do not say their place."""
    strings = (
        "<si><t>name</t></si><si><r><t>Լի</t></r><r><rPr><b/></rPr><t>մա</t></r></si>"
        "<si><t> a &amp; b </t><rPh sb='0' eb='1'><t>reading</t></rPh></si>"
    )
    rows = (
        "<row r='1' spans='1:4' ht='30' customHeight='1'><c/><c t='s'><v>0</v></c></row>"
        "<row><c><v>2</v></c><c t='s'><v>1</v></c><c t='s'><v>2</v></c>"
        "<c><f t='shared' si='0' ref='D2:E2'>A2</f><v>2</v></c><c><f t='shared' si='0'/></c>"
        "<c><f t='shared' si='0'/></c><c><f t='shared' si='1' ref='G2:G3'>D2+1</f></c></row>"
        "<row r='3'><c r='G3'><f t='shared' si='1'/></c></row>"
    )
    data = filled(model, by_hand(rows, strings), "name")
    sheet = opened(data).active
    assert [cell.value for cell in sheet[2]][5:] == [" a & b ", "=A2", "=B2", "=F2", "=G2+1"]
    assert [sheet[place].value for place in ("B2", "C2", "J3")] == ["Լիմա", "Lima", "=G3+1"]
    assert sheet.row_dimensions[1].height == 30
    kept = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True).active
    assert kept["G2"].value == 2
    assert kept["B2"].value[1].font.b
