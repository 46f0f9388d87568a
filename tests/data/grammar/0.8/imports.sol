// Every form of import and pragma.
pragma solidity >=0.8.0;
pragma solidity 0.8;
pragma solidity 0.8.x || ^0.9;
pragma solidity *;
pragma solidity 0.8.0 - 0.8.99;
pragma solidity >0.7 <=0.8.99;
pragma solidity ~ 0.8;
pragma solidity >=0.8.0<0.9.0;
pragma solidity =0.4.1 || 0.X.*;
pragma abicoder v2;
pragma experimental "ABIEncoderV2";

import "./using.sol";
import './using.sol';
import "../0.8/./statements.sol" as from;
import * as Self from "./imports.sol";
import {Parts as Inner} from "./overview.sol";
import {Top, Top as Summit, DEPTH as LEVELS, Short as error, Traded as Dealt} from "./parts.sol";
import {add, add as plus} from "./parts.sol";
import "./\x70arts.sol" as Escaped;

using Inner.Prices for Inner.Prices.Book;
using {Self.double} for uint8;

contract Importer is Self.Inner.Top {
    uint[LEVELS] row;
    from.Statements.Item item;
    Escaped.Prices.Book book;

    function who() public override(Inner.Top) returns (uint) { return Inner.Top.who() + Top.who() + Summit.who(); }

    function run(Inner.Price price, Word word, uint8 small) external {
        add(price, plus(price, Inner.add(price, Inner.Price.wrap(1))));
        add(word, word);
        book.note(price, Escaped.Side.Buy, new Self.Self.Summit());
        emit Dealt(price);
        emit Inner.Traded(price);
        item = from.Statements.Item(Inner.DEPTH + small.double());
        if (small == 0) revert from.Faults.Plain();
        revert error(1, type(Inner.Top).creationCode.length);
    }
}
