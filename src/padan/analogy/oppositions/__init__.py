"""Reading a cluster's opposition from its form: where its pairs differ, its label and its kind."""
