"""The check of the data before any analysis.

What can be read in more than one way, and would change the result, stops the build. Every finding is raised at
once, with the setting for each meaning. Only eligible rows are looked at, and outcomes only if they were read.
"""
