# ruff: noqa: E501  (a file to a line is easier to read than a folded one)
import pytest

from tests.table.reading.files import cells, read, reasons

PEOPLE = "Ann,31,170.5 / Bob,45,182.1 / Cy,28,165.0 / Di,52,158.3"
CURVE = "400,0.11 / 401,0.15 / 402,0.19 / 403,0.17 / 404,0.12"
COUNTS = "North,11,12,15,13 / South,25,21,22,28 / East,9,8,7,11"

# what it is: (file, names, rows of data)
FILES = {
    "title and gap": (f"Staff / \nname,age,height / {PEOPLE}", "name|age|height", 4),
    "title with commas": (f"Staff, all sites / name,age,height / {PEOPLE}", "name|age|height", 4),
    "padded title": (f"Staff,, / ,, / name,age,height / {PEOPLE}", "name|age|height", 4),
    "settings": (f"By,Ann / Rows,4 / Made,2024-01-05 / \nname,age,height / {PEOPLE}", "name|age|height", 4),
    "settings with no gap": (f"By,Ann / Rows,4 / name,age,height / {PEOPLE}", "name|age|height", 4),
    "wide settings": (f"TOA5,logger,CR1000,4711,v3 / name,age,height / ,yr,cm / {PEOPLE}", "name|age|height", 4),
    "comments": (f"# made by hand, twice, today / # unit: cm / name,age,height / {PEOPLE}", "name|age|height", 4),
    "names in a comment": (f"# run 7 / # nm,abs / {CURVE}", "nm|abs", 5),
    "a name that is a hash": ("#,name,age / 1,Ann,31 / 2,Bob,45", "#|name|age", 2),
    "names that end in colons": (f"Name:,Age:,Height: / {PEOPLE}", "Name:|Age:|Height:", 4),
    "gap under the names": (f"name,age,height / \n{PEOPLE}", "name|age|height", 4),
    "units": (f"name,age,height / ,years,cm / {PEOPLE}", "name|age|height", 4),
    "units in brackets": (f"nm,abs / [nm],[AU] / {CURVE}", "nm|abs", 5),
    "unknown units": (f"name,age,height / ,at entry,barefoot / {PEOPLE}", "name|age|height", 4),
    "dashes for units": (f"name,age,height / ,-,- / {PEOPLE}", "name|age|height", 4),
    "field formats": (f"name,age,height / 10s,3n,14n / {PEOPLE}", "name|age|height", 4),
    "a series described by keys": (",rate,flag / Unit,USD, / As of,5 May 9h, / 2024-01-05,1.5, / 2024-01-06,.,closed / 2024-01-07,1.6, / 2024-01-08,1.7,", "Unit|rate|flag", 4),
    "addresses with no names": ("Ann,ann@example.org / Bob,bob@example.org / Cy,cy@example.org", "column 1|column 2", 3),
    "codes with no names": ("P001,Ann / P002,Bob / P003,Cy", "column 1|column 2", 3),
    "aligned names with spaces": ("Time (s)   Flow rate / 0.5    1.2 / 1.0    1.3 / 1.5    1.1", "Time (s)|Flow rate", 3),
    "a ruled box": ("+---+---+ / | a | b | / +---+---+ / | 1 | 2 | / | 3 | 4 | / +---+---+", "a|b", 2),
    "surnames first": ("Name / Lee, Ann / Doe, Jane / Roe, Cy", "Name", 3),
    "a title as wide as the table": (f"Leeds, staff, May / Units: cm / name,age,height / {PEOPLE}", "name|age|height", 4),
    "types": ("car;mpg / STRING;DOUBLE / Fiat;30.5 / Ford;18.0 / Opel;22.5", "car|mpg", 3),
    "a year under its heading": ("State;Year / State;2021 / Acre;906 / Bahia;14985 / Pará;8777 / Piauí;3289", "State|Year", 4),
    "spaces and a tab": ('18.0   8\t"a b" / 15.0   8\t"c" / 16.5   4\t"d e f"', "column 1|column 2|column 3", 3),
    "doubled tabs": ("5.2\t4.8\t1 / 4.8\t\t4.5\t1 / 4.2\t4.0\t2", "column 1|column 2|column 3", 3),
    "one column of dates with commas": ("day / Jan 5, 2024 / Feb 16, 2024 / Mar 7, 2024", "day", 3),
    "series with a multiplier": ("Series,a,b / Multiplier:,1,1 / Code:,H1,H2 / Period,M1,M3" + " / 2024-01-05,1.5,2.5" * 12, "Series|a|b", 12),
    "one unit": ("name,mass / ,kg / Ann,61 / Bob,80", "name|mass", 2),
    "names that are units": ("id,min,h / 1,5,7 / 2,6,9", "id|min|h", 2),
    "names that are types": ("Visits / year,count / 2020,5 / 2021,7", "year|count", 2),
    "questions": (f"id,Q1,Q2 / Your name,Your age?,Your height? / {{a}},{{b}},{{c}} / {PEOPLE}", "id|Q1|Q2", 4),
    "ruled line": ("| a | b | / |---|--:| / | 1 | 2 | / | 3 | 4 |", "a|b", 2),
    "code fence": (f"```csv / name,age,height / {PEOPLE} / ```", "name|age|height", 4),
    "banner": (f",Body, / name,age,height / {PEOPLE}", "name|age|height", 4),
    "repeated banner": (f"Who,Body,Body / name,age,height / {PEOPLE}", "name|age|height", 4),
    "groups": (f"Region,2019,,2020, / ,Men,Women,Men,Women / {COUNTS}", "Region|2019 Men|2019 Women|2020 Men|2020 Women", 3),
    "groups above": (f",Town,,Land, / Region,n,%,n,% / {COUNTS}", "Region|Town n|Town %|Land n|Land %", 3),
    "groups over years": (f",Men,,Women, / Region,2019,2020,2019,2020 / {COUNTS}", "Region|Men 2019|Men 2020|Women 2019|Women 2020", 3),
    "one group": ("id,Mass,,Age / ,before,after, / a,61,60,30 / b,80,78,41", "id|Mass before|Mass after|Age", 2),
    "years": (f"Sales / \nRegion,2018,2019,2020,2021 / {COUNTS}", "Region|2018|2019|2020|2021", 3),
    "falling years": (f",2021,2020,2019,2018 / {COUNTS}", "column 1|2021|2020|2019|2018", 3),
    "years under a banner": (f"Region,Year,,, / ,2018,2019,2020,2021 / {COUNTS}", "Region|2018|2019|2020|2021", 3),
    "one year": ("state,2018 / AL,5 / AK,7 / AZ,3 / AR,4", "state|2018", 4),
    "dates as names": ("site,1/22/20,1/23/20 / a,0,1 / b,5,2", "site|1/22/20|1/23/20", 2),
    "doses as names": (f"site,0,10,50,100 / {COUNTS}", "site|0|10|50|100", 3),
    "column numbers": ("0,1,2 / 5.1,3.5,1.4 / 4.9,3.0,1.4 / 4.7,3.2,1.3", "0|1|2", 3),
    "section labels": (f"name,age,height / Team A,, / {PEOPLE}", "name|age|height", 5),
    "no names": (CURVE, "column 1|column 2", 5),
    "no names, with words": (PEOPLE, "column 1|column 2|column 3", 4),
    "no names, rising rows": ("1,2,3 / 4,5,6 / 7,8,9", "column 1|column 2|column 3", 3),
    "no names, years first": ("1990,5.5 / 1991,6.5 / 1992,4.0 / 1993,7.1", "column 1|column 2", 4),
    "no names under a title": (f"Scan 7 / {CURVE}", "column 1|column 2", 5),
    "no names under settings": (f"TITLE,x / ORIGIN,lab / XUNITS,NANOMETERS / FIRSTX,400 / NPOINTS,5 / XYDATA / {CURVE}", "column 1|column 2", 5),
    "settings as wide as the table": (f"Sample,leaf / Operator,Ann / Gain,10 / nm,abs / {CURVE}", "nm|abs", 5),
    "words just above the names": (f"Sample,leaf / Operator,Ann / nm,abs / {CURVE}", "nm|abs", 5),
    "settings that look like data": ("Gain,10 / Runs,3 / Slit,2 / Lamp,1 / \nwell,od / A1,0.5 / A2,0.7 / A3,0.2 / A4,0.9", "well|od", 4),
    "more settings than data": ("".join(f"key {i},{i} / " for i in range(40)) + f"\nname,age,height / {PEOPLE}", "name|age|height", 4),
    "a bank's account summary": ("Account,From,To,Balance / 12345,2024-01-01,2024-01-31,99.5 / \nDate,Payee,Kind,Amount,Balance / 2024-01-02,Shop,card,-5.5,94 / 2024-01-03,Work,wire,20,114 / 2024-01-09,Bar,card,-14.5,99.5", "Date|Payee|Kind|Amount|Balance", 3),
    "choices under a question": ("id,Which?,,Age / ,Phone,Tablet,Response / " + "1,Phone,,young / 2,,Tablet,old / " * 4, "id|Which? Phone|Which? Tablet|Age", 8),
    "many choices under a question": ("id,Which?,,,,Age / ,a,b,c,d,Response / " + "1,a,,c,d,young / 2,,b,c,,old / " * 4, "id|Which? a|Which? b|Which? c|Which? d|Age", 8),
    "a series described under its names": (f"Title,GDP / Code,ABMI / Source,QNA / Unit,m / Released,31-03-2020 / Notes, / {CURVE}", "Title|GDP", 5),
    "prose above spaced columns": ("These are the readings of May / t x y / 1 2.5 3 / 2 1.5 7 / 3 4.5 1", "t|x|y", 3),
    "only words, no names": ("e,s / p,b / e,b / p,s / " * 5, "column 1|column 2", 20),
    "only words": ("name,city / Ann,Oslo / Bob,Rome", "name|city", 2),
    "only words, with a title": ("Guests / \nname,city / Ann,Oslo / Bob,Rome", "name|city", 2),
    "only words, with settings": ("Made,2024-01-05 / name,city,job / Ann,Oslo,cook / Bob,Rome,vet", "name|city|job", 2),
    "only words, first unnamed": (",city / Ann,Oslo / Bob,Rome", "column 1|city", 2),
    "first unnamed": (",x / a,1 / b,2", "column 1|x", 2),
    "mostly unnamed": ("id,,, / 1,5,6,7 / 2,8,3,1", "id|column 2|column 3|column 4", 2),
    "row names with no cell": ('"x" "y" / "1" 5.5 7 / "2" 6.5 8', "column 1|x|y", 2),
    "repeated names": ("a,b,a,a (2), / 1,2,3,4,5 / 6,7,8,9,1", "a|b|a (3)|a (2)|column 5", 2),
    "names again further down": ("a,b / 1,2 / 3,4 / a,b / 5,6 / \na,b / 7,8", "a|b", 4),
    "names only": ("a,b,c", "a|b|c", 0),
    "one row": ("a,b / x,1", "a|b", 1),
    "one column": ("mass / 61 / 80", "mass", 2),
    "one column under a title": ("Weighing of 5 May / \nmass / 61 / 80", "mass", 2),
    "one column named like a marker": ("x / 61 / 80", "x", 2),
    "one column with no name": ("61 / 80 / 75", "column 1", 3),
    "margins": (",,, / ,a,b, / ,1,2, / ,3,4,", "a|b", 2),
    "a word in the first row": ("name,score / Ann,absent / Bob,3 / Cy,4 / Di,5", "name|score", 4),
    "words in the first row": ("name,a,b / Ann,absent,absent / Bob,3,1 / Cy,4,2 / Di,5,7", "name|a|b", 4),
    "limits in the first row": ("site,a,b / S1,<0.5,<LOD / S2,3,1 / S3,4,2 / S4,5,7", "site|a|b", 4),
    "gaps in the first row": ("site,a,b / S1,n/a,- / S2,3,1 / S3,4,2", "site|a|b", 3),
    "words in the second row": ("a,b / 1,2 / x,y / 3,4 / 5,6 / 7,8", "a|b", 5),
    "a word in the first of one column": ("mass / broken / 61 / 80 / 75 / 66", "mass", 5),
    "text beside a number": ("a,b / 1,ha / 3,4", "a|b", 2),
    "sparse first rows": (f"name,age,height / Al,, / Bo,, / {PEOPLE}", "name|age|height", 6),
    "a first row of rising numbers": ("name,a,b,c / x,1,2,3 / y,5,2,1 / z,9,4,6", "name|a|b|c", 3),
    "a first row like years": ("name,a,b / x,2000,2010 / y,350,20 / z,90,4000", "name|a|b", 3),
    "a column that starts late": ("name,city,score / " + "Ann,Oslo, / " * 30 + "Bob,Rome,4 / " * 30, "name|city|score", 60),
}  # fmt: skip


@pytest.mark.parametrize("case", FILES)
def test_names_and_rows_are_found(case):
    text, names, rows = FILES[case]
    table = read(text).table
    assert ("|".join(table.columns), len(table)) == (names, rows)


def test_a_survey_of_words_loses_its_second_header_row():
    answers = "".join(f"{'AB'[i % 2]},{'xyz'[i % 3]},often / " for i in range(30))
    reading = read(f"Q1,Q2,Q3 / Which team?,Which site?,How often? / {answers}")
    assert len(reading.table) == 30
    assert reasons(reading) == {"extra header": 1}


def test_what_is_above_the_data_is_reported():
    reading = read(f"Staff / \nname,age,height / ,years,cm / {PEOPLE}")
    assert (reading.header_row, reading.first_row, reading.last_row) == (3, 5, 8)
    assert [(r.reason, r.row, r.text) for r in reading.set_aside] == [
        ("title", 1, "Staff"),
        ("extra header", 4, "years cm"),
    ]


def test_rows_can_be_chosen():
    text = "a,b / c,d / 1,2 / 3,4 / 5,6"
    assert cells(read(text, header_row=2, last_row=4).table) == [["c", "d"], [1, 2], [3, 4]]
    assert cells(read(text, header_row=1, first_row=5).table) == [["a", "b"], [5, 6]]
    assert cells(read("a,b / c,d", header_row=0).table)[1:] == [["a", "b"], ["c", "d"]]
    assert cells(read("1,2 / 3,4", header_row=1).table) == [["1", "2"], [3, 4]]
