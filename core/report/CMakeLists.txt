yoke_add_core_part(report SOURCES chrome.c print.c report.c sheet.c trace.c)
