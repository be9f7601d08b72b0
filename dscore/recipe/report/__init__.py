"""A report for its readers: one document, written as HTML, Word or Excel."""

from dscore.recipe.report.html import report_html as report_html
