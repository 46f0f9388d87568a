// A purchase is free when the block's second hits a multiple; the fix rewards each customer's tenth purchase and only logs the time.
pragma solidity 0.8.39;

abstract contract Clocked {
    function _tick() internal view returns (uint256) {
        return block.timestamp;
    }
}

contract CoffeeClub is Clocked {
    uint256 public constant PRICE = 0.01 ether;
    address payable public immutable shop = payable(msg.sender);
    mapping(address => uint256) public cups;
    event Served(address indexed customer, uint256 at);

    function buy() external payable {
        require(msg.value == PRICE, "wrong price");
        cups[msg.sender] += 1;
        emit Served(msg.sender, _tick());
        address payable payee = _onTheHouse(_tick()) ? payable(msg.sender) : shop; //-
        address payable payee = _onTheHouse(cups[msg.sender]) ? payable(msg.sender) : shop; //+
        (bool ok, ) = payee.call{value: PRICE}("");
        require(ok, "payment failed");
    }

    function _onTheHouse(uint256 n) private pure returns (bool) {
        return n % 10 == 0;
    }
}
