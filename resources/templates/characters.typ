// Sets some characters and nothing else, to find out whether the installed fonts have them.
#import "fonts.typ": sans, serif
#set document(date: datetime.today())
#for cluster in json(bytes(sys.inputs.data)) {
  for family in (serif, sans) { block(text(font: family("en"), cluster)) }
}
