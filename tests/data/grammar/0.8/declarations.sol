// Every form of declaration, and the orders of their attributes.
pragma solidity ^0.8.29;

uint constant SIZE = LATER + 1;
uint constant LATER = 1;
string constant GREETING = "hi";
type Id is bytes32;
type Wallet is address payable;
enum Single { Only }
event Free(uint indexed, string) anonymous;
error Empty();
function first(uint[] storage items) view returns (uint) { return items[0]; }

interface Root { function size() external view returns (uint); }
interface Other { function size() external view returns (uint); }
interface Joined is Root, Other {
    type Ticket is uint8;
    struct Row { Ticket ticket; }
    error Refused(Row row);
    function size() external view override(Root, Other) returns (uint);
    receive() external payable;
    fallback() external;
}

abstract contract Guarded {
    constructor(uint, string memory) {}
    modifier open() virtual;
    modifier bare { _; }
    modifier never(uint x) { if (x > 0) revert(); else _; }
    function hook() internal virtual;
    fallback(bytes calldata) external payable virtual returns (bytes memory) {}
}

contract Plain { constructor() {} }

contract Declared is Plain(), Guarded, Root, Other {
    uint override(Root, Other) public constant size = 1;
    uint immutable private born = block.number;
    address immutable internal owner;
    bool public transient locked;
    function() internal immutable action = hook;

    constructor(uint x) Guarded(x + 1, GREETING) bare payable { owner = msg.sender; }
    modifier open override(Guarded) { _; _; }
    function hook() override virtual internal {}
    function mixed(uint x) bare() view never(x + y) public Guarded.bare open returns (uint y) {}
    fallback(bytes calldata input) override payable external bare returns (bytes memory output) { output = input; }
    receive() payable bare external virtual {}
}

contract Before layout at 2 ** 64 is Plain { uint x; }
contract Alone layout at (SIZE * 2) {}

contract Types {
    struct Mixed { uint a; uint[] hidden; mapping(uint => uint) map; string text; Joined.Row row; }
    mapping(Id id => mapping(Root => mapping(Single => Mixed) inner) outer) public nested;
    mapping(string => mapping(bytes => uint[SIZE][])) public dynamic;
    mapping(Joined.Ticket => address payable[]) public wallets;
    mapping(bool => function(uint) external)[] public hooks;
    function(function() external) external view returns (function() external payable) public higher;
    function() internal internal twice;
    function(uint[] memory, bytes calldata) pure returns (uint, bool)[2] table;
    int8 a; int256 b; uint248 c; bytes1 d; bytes31 e; fixed f; ufixed g; ufixed256x80 h;

    function signature(Wallet, Root, Single, Joined.Row[2][] calldata, function() external, int, Id[] memory) external {}

    function getters() external view returns (uint) {
        (uint n, string memory text, Joined.Row memory row) = this.nested(Id.wrap(0), Root(address(0)), Single.Only);
        this.wallets(row.ticket, 0).balance;
        this.higher().selector;
        this.hooks(0, true).address;
        return this.dynamic(text, "", n, 0);
    }
}

library Stored {
    enum Mode { On }
    struct Box { uint n; }
    uint public constant LIMIT = 1;
    modifier some(uint n) { require(n > 0); _; }
    function put(Box storage, mapping(uint => Box) storage, Mode, Root, Box memory, Id) external some(LIMIT) {}
    function get(Box[] storage boxes) public view returns (Box storage) { return boxes[0]; }
}
