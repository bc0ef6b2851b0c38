drop_lines: []
