// Sets some characters and nothing else, to find out whether the installed fonts have them.
#set document(date: datetime.today())
#set text(font: ("Libertinus Serif", "Source Sans 3"))
#json(bytes(sys.inputs.data)).join(" ")
