// The chart alone, on a page of its own size.
#import "drawing.typ": drawing
#let data = json(bytes(sys.inputs.data))
#set document(date: datetime.today())
#set page(width: auto, height: auto, margin: 0pt)
#drawing(data.chart, data.lang, 1pt)
