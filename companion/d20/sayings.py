"""What the voice says at a D20 table. Each thing has several wordings, for `voice.vary`.

Most are one sentence with a name or the roll in it, so that little is heard twice in a game.
"""

from typing import Literal

from companion.language import Phrase, nphrase, phrase
from companion.rules.d20.bands import Hit, Kind

Wordings = tuple[Phrase, ...]

# A roll

STARTS = phrase("{who} starts!"), phrase("{who} goes first!"), phrase("{who} begins!")
ROLLED = phrase("You rolled {roll}!"), phrase("The die says {roll}!")
ROLLS: dict[Hit, Wordings] = {
    "miss": (
        phrase("{roll} is a miss!"),
        phrase("Whoosh, {roll} is too low!"),
        phrase("Only {roll}, maybe next time!"),
        phrase("Oops, {roll} flies past!"),
        phrase("No luck with {roll}!"),
    ),
    "small": (
        phrase("{roll} is a small hit!"),
        phrase("Bop, a small hit with {roll}!"),
        phrase("A little poke with {roll}!"),
        phrase("Pow, {roll} makes a small hit!"),
        phrase("A small hit for that {roll}!"),
    ),
    "big": (
        phrase("{roll} is a big hit!"),
        phrase("Boom, a big hit with {roll}!"),
        phrase("Wow, {roll} makes a big hit!"),
    ),
    "lands": (
        phrase("{roll} is a hit!"),
        phrase("Pow, {roll} hits!"),
        phrase("Right on target with {roll}!"),
        phrase("Bam, a hit with {roll}!"),
        phrase("That {roll} lands!"),
    ),
    "killshot": (
        phrase("20 is a killshot!"),
        phrase("Wow, 20, a killshot!"),
        phrase("Killshot, nothing stops a 20!"),
    ),
}

# What a hit did

TOO_SMALL = (
    phrase("That card is tough!"),
    phrase("Still standing!"),
    phrase("Not quite enough!"),
    phrase("It holds on!"),
)
HP_LEFT = phrase("{hp} HP left!"), phrase("Down to {hp} HP!"), phrase("Still {hp} HP to go!")
SHIELDED = (
    phrase("A shield breaks!"),
    phrase("Saved by a shield!"),
    phrase("Clang, the shield took that one!"),
)
KNOCKED_OUT: dict[Literal["one_hit", "second_hit", "last_hp", "named", "by_hand"], Wordings] = {
    "one_hit": (
        phrase("Knocked out in one hit!"),
        phrase("One hit was enough!"),
        phrase("Out with a single blow!"),
    ),
    "second_hit": (
        phrase("The second hit knocks that card out!"),
        phrase("Two hits, and out!"),
        phrase("That hurt card is knocked out!"),
        phrase("Hit again, and knocked out!"),
        phrase("Down goes the hurt card!"),
    ),
    "last_hp": (
        phrase("That took the last HP!"),
        phrase("No HP left, knocked out!"),
        phrase("Out of HP!"),
    ),
    "named": (
        phrase("{card} is knocked out!"),
        phrase("Down goes {card}!"),
        phrase("Sleep well, {card}!"),
    ),
    "by_hand": (phrase("Knocked out!"), phrase("Down it goes!"), phrase("That card is out!")),
}

# What the voice notices

MISSED_AGAIN = phrase("Missed again!"), phrase("Another miss!"), phrase("Not again!")
RUN_OF_MISSES = (
    phrase("That is {count} misses in a row, {who}, so give the die a wink!"),
    phrase("{count} misses running, {who}, what a sleepy die!"),
    phrase("Keep going, {who}, even after {count} misses!"),
)
COMEBACK = (
    phrase("What a comeback, {who}!"),
    phrase("{who} has caught up!"),
    phrase("{who} is back in the game!"),
)
LAST_CARD = (
    phrase("This is your last card, {who}!"),
    phrase("One card left for {who}!"),
    phrase("{who}, everything rests on this last card!"),
)
LAST_CARDS = phrase("One card each, this is it!"), phrase("Last card against last card!")

# Other moves

RETREATS = phrase("{who} retreats!"), phrase("{who} runs for cover!"), phrase("{who} slips away!")
SWAPS = phrase("{who} swaps!"), phrase("{who} takes a new card!"), phrase("A fresh card for {who}!")
NAMED = phrase("Go, {card}!"), phrase("Here comes {card}!"), phrase("Hello, {card}!")
UNNAMED = phrase("A mystery card!"), phrase("Who could that be?")
NOTED = phrase("Got it!"), phrase("Thank you!"), phrase("Good to know!")
FIXED = phrase("Table fixed!"), phrase("All put right!")
LIMITED = phrase("Retreats are limited now!"), phrase("Time to stand and fight!")
CARDS_LEFT = (
    nphrase("{who} has one left.", "{who} has {count} left."),
    nphrase("One to go for {who}.", "{count} to go for {who}."),
    nphrase("{who} still has one.", "{who} still has {count}."),
)
UNDONE = phrase("One step back!"), phrase("Back we go!"), phrase("Let us go back!")
NEW_KINDS: dict[Kind, Phrase] = {
    "two": phrase("This card has two or more attacks."),
    "one": phrase("This card has one attack, and is not mighty."),
    "mighty": phrase("This card has one attack, and is mighty."),
    "none": phrase("This card has no attack."),
}

# What to do with the real cards

GET_READY = (
    phrase("Shuffle your cards, and flip the top one."),
    phrase("Mix up your cards, then turn the top one over."),
)
COUNT_OUT = (
    phrase("Shuffle your cards, count out {cards}, and flip the top one."),
    phrase("Mix up your cards, take {cards}, then turn the top one over."),
)
TURN_SIDEWAYS = (
    phrase("{who}, turn your card sideways."),
    phrase("Ouch, {who}, lay your card on its side."),
    phrase("Your card is hurt, {who}, so turn it sideways."),
    phrase("{who}, your card needs to lie sideways."),
    phrase("Sideways goes your card, {who}."),
)
TURN_UPRIGHT = (
    phrase("{who}, turn your card upright again."),
    phrase("Stand your card up again, {who}."),
)
BURY = (
    phrase("{who}, put your card in your graveyard, and flip a new one."),
    phrase("Off to the graveyard, {who}, then flip your next card."),
    phrase("{who}, let that card rest in your graveyard, and flip another."),
    phrase("Your card goes to the graveyard, {who}, so flip a new one."),
    phrase("{who}, tuck that card into your graveyard, and flip the next."),
)
PUT_UNDER = (
    phrase("{who}, slide your card under your pile, and flip a new one."),
    phrase("Hide your card under your pile, {who}, then flip the next."),
    phrase("{who}, tuck that card under your pile, and flip another."),
)
UNFLIP = (
    phrase("{who}, put the new card back on your pile, face down."),
    phrase("Your new card goes back on your pile, {who}, face down."),
)
BACK_FROM_THE_GRAVEYARD = (
    phrase("{who}, bring your old card back from the graveyard."),
    phrase("Fetch your old card from the graveyard, {who}."),
)
BACK_FROM_UNDER = (
    phrase("{who}, bring your old card back from under your pile."),
    phrase("Fetch your old card from under your pile, {who}."),
)
BACK_ON_THE_PILE = (
    phrase("{who}, put the last card in your graveyard back on your pile, face down."),
    phrase("The last card in your graveyard goes back on your pile, {who}, face down."),
)

# What the table wants

ROLL_NOW = (
    phrase("{who}, roll the die!"),
    phrase("Your turn, {who}!"),
    phrase("Go on, {who}, roll!"),
    phrase("Over to you, {who}!"),
    phrase("{who}, give the die a roll!"),
    phrase("Now you, {who}!"),
    phrase("Ready, {who}, and roll!"),
)
OR_SWAP = (
    phrase("Or tap Swap, for your own next card."),
    phrase("You may swap your card first, for free."),
)
WHICH_KIND = (
    phrase("{who}, how many attacks are on your card?"),
    phrase("Count your card’s attacks, {who}."),
    phrase("{who}, has your card one attack, or more?"),
    phrase("How many attacks can you see, {who}?"),
    phrase("{who}, tap the card with as many attacks as yours."),
)
WHICH_CARD = (
    phrase("{who}, which card is yours?"),
    phrase("Find your card here, {who}."),
    phrase("{who}, tap the card that you flipped."),
    phrase("Who is fighting for you, {who}?"),
    phrase("{who}, who came out of your pile?"),
)
IS_IT_ENOUGH: dict[Hit, Wordings] = {
    "small": (
        phrase("{who}, is your smallest attack as big as the HP on the other card?"),
        phrase("Does your smallest attack reach the other card’s HP, {who}?"),
        phrase("{who}, is your lowest attack number as high as their HP?"),
        phrase("Look at your smallest attack, {who}: is it as big as their HP?"),
        phrase("{who}, can your smallest attack match their HP?"),
    ),
    "big": (
        phrase("{who}, is your biggest attack as big as the HP on the other card?"),
        phrase("Does your biggest attack reach the other card’s HP, {who}?"),
        phrase("{who}, can your biggest attack match their HP?"),
    ),
    "lands": (
        phrase("{who}, is your attack as big as the HP on the other card?"),
        phrase("Does your attack reach the other card’s HP, {who}?"),
        phrase("{who}, can your attack match their HP?"),
    ),
}
TAP_THE_ATTACK: dict[Hit, Wordings] = {
    "small": (
        phrase("{who}, tap the smallest attack number on your card."),
        phrase("Find your smallest attack number, {who}."),
        phrase("{who}, what number has your smallest attack?"),
    ),
    "big": (
        phrase("{who}, tap the biggest attack number on your card."),
        phrase("Find your biggest attack number, {who}."),
        phrase("{who}, what number has your biggest attack?"),
    ),
    "lands": (
        phrase("{who}, tap the attack number on your card."),
        phrase("Find your attack number, {who}."),
        phrase("{who}, what number has your attack?"),
    ),
}
TAP_THE_HP = (
    phrase("{who}, tap the HP at the top of the other card."),
    phrase("Find the other card’s HP, {who}."),
    phrase("{who}, what number is at the top of the other card?"),
)
IS_IT_WEAK = (
    phrase("{who}, is the other card weak to your card’s sign?"),
    phrase("{who}, does the other card’s Weakness show your card’s sign?"),
    phrase("Is your card’s sign the other card’s Weakness, {who}?"),
)
LOOK_FOR_WEAKNESS = (
    phrase("If the two signs are the same, the attack counts double."),
    phrase("Remember, the same sign as the Weakness doubles the attack."),
    phrase("Check the Weakness too, since the same sign counts double."),
)
DOUBLED = (
    phrase("Weakness makes this attack count double."),
    phrase("This attack counts double, for Weakness."),
)
LAST_ROUND = (
    phrase("Last round, one more turn each!"),
    phrase("Nearly bedtime, just one more turn each!"),
)
LAST_TURN = (
    phrase("Last round, one more turn for {who}!"),
    phrase("The very last turn goes to {who}!"),
)

# The robot

ROBOT_ROLLS_NOW = (
    phrase("Beep, my turn!"),
    phrase("Now me, boop!"),
    phrase("Robot rolling!"),
    phrase("Whirr, here I go!"),
    phrase("Shaking my die!"),
    phrase("Click, clack, my go!"),
    phrase("Watch this!"),
)
ROBOT_MISSES = (
    phrase("Beep, my {roll} is too low!"),
    phrase("Bzzt, only {roll}!"),
    phrase("Oh bolts, just {roll}!"),
    phrase("Error, {roll} is a miss!"),
    phrase("Clunk, I missed with {roll}!"),
)
ROBOT_HITS = (
    phrase("Boop, my {roll} hits!"),
    phrase("Zap, a hit with {roll}!"),
    phrase("Ding, I rolled {roll}!"),
    phrase("Beep beep, {roll} is a hit!"),
    phrase("Target found with {roll}!"),
)
ROBOT_MISSED_AGAIN = (
    phrase("Beep. Missed again!"),
    phrase("Bzzt. Another miss!"),
    phrase("Clunk. Not again!"),
)
ROBOT_RUN_OF_MISSES = (
    phrase("That is {count} misses in a row, so I need oil!"),
    phrase("{count} misses running, where is my screwdriver?"),
    phrase("Beep, {count} misses, and I keep going!"),
)
ROBOT_IS_HURT = (
    phrase("Ouch, my bolts!"),
    phrase("Beep, that tickles!"),
    phrase("Clang, my card is hurt!"),
    phrase("Bzzt, you got me!"),
    phrase("Oh no, a dent!"),
)
ROBOT_RETREATS = phrase("Beep, I retreat!"), phrase("Whirr, time to hide!")
ROBOT_SWAPS = phrase("Beep, I swap!"), phrase("Click, a new card for me!")
ROBOT_LAST_CARD = phrase("Beep, my last card!"), phrase("Uh oh, only one card left in me!")
IS_THE_ROBOT_ENOUGH = (
    phrase("{who}, is {attack} as big as the HP on your card?"),
    phrase("Does my {attack} reach your card’s HP, {who}?"),
    phrase("{who}, can my {attack} match your HP?"),
)
TAP_YOUR_HP = (
    phrase("{who}, tap the HP at the top of your card."),
    phrase("Find your own card’s HP, {who}."),
    phrase("{who}, what number is at the top of your card?"),
)
ARE_YOU_WEAK = (
    phrase("{who}, is your card weak to {sign}?"),
    phrase("Does your card’s Weakness show {sign}, {who}?"),
)
LOOK_FOR_ROBOTS_SIGN = (
    phrase("If your card is weak to {sign}, my attack counts double."),
    phrase("My attack counts double on a card that is weak to {sign}."),
)
