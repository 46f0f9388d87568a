// A base declares its set-up as a function named Constructor; the fix uses the keyword.
pragma solidity 0.5.17;

contract Minted {
    address public minter;
    function Constructor() public { //-
    constructor() public { //+
        minter = msg.sender;
    }

    modifier onlyMinter() {
        require(msg.sender == minter, "minter");
        _;
    }
}

contract Badges is Minted {
    mapping(uint256 => address) public holder;

    function issue(uint256 id, address to) external onlyMinter {
        require(holder[id] == address(0) && to != address(0), "refused");
        holder[id] = to;
    }
}
