// The chart alone, on a page of its own size.
#set document(date: datetime.today())
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(json(bytes(sys.inputs.data)).svg), format: "svg")
