// Anyone can name the payee to whom the open sweep sends all revenue; the fix lets only the current payee do so.
pragma solidity ^0.7.6;

abstract contract Revenue {
    address payable public payee = msg.sender;
    event PayeeChanged(address indexed payee);
    function redirect(address payable next) external {
        require(msg.sender == payee, "not payee"); //+
        require(next != address(0), "zero");
        payee = next;
        emit PayeeChanged(next);
    }
    function sweep() external {
        payee.transfer(address(this).balance);
    }
}

contract TicketBooth is Revenue {
    uint256 public constant PRICE = 0.05 ether;
    mapping(uint256 => address) public seat;
    function book(uint256 number) external payable {
        require(msg.value == PRICE && seat[number] == address(0), "unavailable");
        seat[number] = msg.sender;
    }
}
